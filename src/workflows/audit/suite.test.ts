import { expect, test } from "vitest";
import { HeldContent } from "../search/held-content.ts";
import { findDoubt } from "./reach.ts";
import { chooseSmall, chooseVaried } from "./suite.ts";

const explored = (kind: string, branches: number[], more = {}) =>
  ({
    candidate: { input: { size: 100 } },
    behaviour: { kind, branches, features: [...branches, `answer ${kind}`], work: 1 },
    ...more,
  }) as never;
const common = Array.from({ length: 100 }, () => explored("impossible", [1, 2]));

test("a rare answer, a rare branch and a near miss are chosen before many that are alike", () => {
  const rare = [
    explored("numbers", [1, 2]),
    explored("impossible", [1, 2, 3]),
    explored("impossible", [1, 2], { nearMissOf: "numbers" }),
  ];
  const choices = chooseVaried([...common, ...rare], [], 3);
  expect(choices.map(({ explored }) => rare.indexOf(explored as never)).sort()).toEqual([0, 1, 2]);
  expect(choices.map(({ reason }) => reason)).toContain(
    'a small input with the answer "impossible"; one small change from "numbers"',
  );
});

test("nothing is chosen that the tests already have three times", () => {
  expect(chooseVaried(common, common.slice(0, 2), 10)).toHaveLength(1);
  expect(chooseVaried(common, common.slice(0, 3), 10)).toEqual([]);
});

test("an input that kills a hard mutant comes first, and one that kills only easy ones does not", () => {
  const [easy, hard] = [[0, 1, 2], [3]].map((kills) => explored("impossible", [1, 2], { kills }));
  const rates = [0.5, 0.5, 0.5, 0.001];
  const choices = chooseSmall([...common, easy, hard], common, 8, rates);
  expect(choices).toEqual([{ explored: hard, reason: expect.stringContaining("exposes mistakes that few inputs do") }]);
});

test("of inputs that take the same branches, the one on which most mutants fail is chosen", () => {
  const [weak, strong] = [0.1, 0.5].map((strength) => explored("impossible", [1, 2], { strength }));
  expect(chooseVaried([weak, ...common, strong], [], 1)[0].explored).toBe(strong);
});

test("an input with a new answer is chosen before one that repeats an answer", () => {
  const inputs = ["a", "a", "b"].map((hash) => {
    const one = explored("numbers", [1, 2]);
    return {
      candidate: { input: new HeldContent(undefined, Buffer.from("1")) },
      behaviour: { ...one.behaviour, answer: { hash, size: 1000 } },
    };
  });
  expect(chooseVaried(inputs, [], 2).map(({ explored }) => inputs.indexOf(explored))).toEqual([0, 2]);
});

test("ordinary, corner and magnified inputs have a share, though the reference does nothing new on them", () => {
  const sorts = [
    { recipe: { pins: {}, isOrdinary: true } },
    { recipe: { pins: {}, isCorner: true } },
    ...["scaled", "doubled", "flattened"].map((magnified) => ({ magnified })),
  ];
  const reserved = sorts.map((sort) => explored("impossible", [1, 2], sort));
  const branching = Array.from({ length: 200 }, (_, branch) => explored("impossible", [1, 2, 3 + branch]));
  const choices = chooseSmall([...branching, ...reserved], [], 60, []).slice(0, 10);
  expect(choices.map(({ explored }) => explored)).toEqual(expect.arrayContaining(reserved));
});

test.each([
  [0, 0, 9, ["nothing-tried"]],
  [50, 30, 1e5, ["only-tiny-inputs"]],
  [50, 30, 9, []],
  [50, 1e5, 1e5, []],
])("%d inputs of up to %d bytes, where a count goes to %d, give %j", (inputs, largestBytes, width, codes) => {
  const findings = [{ quantities: [{ kind: "count", width }] }] as never;
  const doubts = findDoubt({ inputs, largestBytes, answers: [] }, findings, { stored: [], contexts: [] }, "");
  expect(doubts.map(({ code }) => code)).toEqual(codes);
});
