import fc from "fast-check";
import { expect, test } from "vitest";
import { onAbort } from "../sandbox/abort.ts";
import { inOrder, stepsFor } from "../sandbox/in-order.ts";
import { EarlyStop } from "./early-stop.ts";
import { scoreGroups } from "./scoring.ts";
import { TestSets } from "./test-sets.ts";

const NAMES = ["a", "b", "c"];
const group = (index) =>
  fc.record({
    name: fc.constant(NAMES[index]),
    points: fc.constantFrom(0, 30),
    aggregation: fc.constantFrom("min", "sum", "all"),
    includes: fc.subarray(NAMES.slice(0, index)),
    dependsOn: fc.subarray(NAMES.slice(0, index)),
  });
const outcome = fc.constantFrom(
  { verdict: "AC" },
  { verdict: "AC" },
  { verdict: "TLE" },
  { verdict: "WA", fraction: 0.5 },
);
const runs = fc.array(fc.tuple(fc.constantFrom(...NAMES), outcome), { minLength: 1, maxLength: 12 });

test("skipping tests changes no score, and what is reported never depends on what ends first", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.tuple(group(0), group(1), group(2)),
      runs,
      fc.scheduler(),
      async (groups, planned, scheduler) => {
        const problem = { scoring: { kind: "subtasks" }, groups };
        const results = planned.map(([group, ruling], index) => ({ name: `secret/${index}`, group, ...ruling }));
        const sets = new TestSets(problem, results);
        const judge = (width, run) => {
          const earlyStop = new EarlyStop(problem, sets, []);
          return inOrder(
            {
              count: results.length,
              wanted: (index) => earlyStop.wanted(results[index].name, index),
              run,
              learn: (index, result) => earlyStop.learn(result, index),
            },
            () => width,
          );
        };
        const oneByOne = await judge(1, async (index) => results[index]);
        const shuffled = await scheduler.waitFor(
          judge(4, (index) => scheduler.schedule(Promise.resolve(results[index]))),
        );
        expect(shuffled).toEqual(oneByOne);
        const points = (judged) => scoreGroups(problem, sets, judged).map(({ score }) => score);
        expect(points(oneByOne)).toEqual(points(results));
      },
    ),
    { seed: 20270101, numRuns: 500 },
  );
});

test("a failure cancels the later steps that are under way", async () => {
  const step = (item, { signal }) =>
    item === "fails" ? Promise.resolve(item) : new Promise((resolve) => onAbort(signal, () => resolve(item)));
  expect(
    await inOrder(
      stepsFor(["fails", "hangs", "hangs"], step, (result) => result === "fails"),
      () => 3,
    ),
  ).toEqual(["fails"]);
});
