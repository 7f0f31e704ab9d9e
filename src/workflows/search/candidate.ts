import { digestKey } from "../../cache/digest.ts";
import type { Rules } from "../../judge/jury/validator.ts";
import type { JudgeTest, TestInput } from "../../judge/test.ts";
import { TestSets } from "../../judge/test-sets.ts";
import type { Content } from "../../model/judgement.ts";
import type { PlannedTest, Problem } from "../../model/problem.ts";
import type { PreparedTest, TestData } from "../data/answers.ts";

/** The place in the test plan that an input is made for. */
export interface InputContext extends Pick<JudgeTest, "checkerArgs" | "comparison" | "worth"> {
  group: string;
  /** The group's own, then those of the groups that count its tests too. */
  rules: [Rules, ...Rules[]];
}

/** An input to try. */
export interface Candidate {
  input: Content;
  context: InputContext;
  /** Where it comes from, for people: "the test secret/1". */
  origin: string;
  /**
   * The generator call that makes it, if known. `heldTo`: its size, where that keeps a count below the highest.
   * `isLoosened`: the input had to depart from its pins to be valid.
   */
  call?: { command: string[]; seed: number; heldTo?: number; isLoosened: boolean };
  /** What a large input is meant to catch. */
  reason?: string;
  /** Set for a stored test, which brings its answer. */
  test?: JudgeTest;
}

/** A package's tests as candidates, and the contexts that new inputs are made for. */
export interface KnownInputs {
  stored: (Candidate & { test: PreparedTest })[];
  /** One for each set of rules. */
  contexts: InputContext[];
}

export function collectInputs(
  problem: Problem,
  { validators, tests }: TestData,
  groups = groupsToExtend(problem, tests),
): KnownInputs {
  const names = problem.groups.map(({ name }) => name);
  const newTests = groups.map((group) => ({ name: `${group}/new`, group }));

  const sets = new TestSets<{ name: string; group: string }>(problem, [...tests, ...newTests]);
  const counting = names.map((name) => ({
    name,
    members: new Set(sets.members(name)),
    rules: validators.groupRules(name),
  }));
  // A new input is worth what each test of its group is, if they agree.
  const worths = new Map<string, number | undefined>();
  for (const { group, worth } of tests)
    worths.set(group, !worths.has(group) || worths.get(group) === worth ? worth : undefined);
  const contextOf = (test: (typeof newTests)[number], own: Rules, model?: PlannedTest): InputContext => {
    const others = counting.filter(({ name, members }) => name !== test.group && members.has(test));
    const rules = distinct([own, ...others.map(({ rules }) => rules)], (one) => one) as InputContext["rules"];
    return {
      group: test.group,
      rules,
      checkerArgs: model?.checkerArgs,
      comparison: model?.comparison,
      worth: worths.get(test.group),
    };
  };
  const stored = tests.map((test) => {
    const context = contextOf(test, validators.rulesOf(test.planned), test.planned);
    return { input: test.input, context, origin: `the test ${test.name}`, test };
  });
  const contexts = newTests.map((test) =>
    contextOf(
      test,
      validators.groupRules(test.group),
      problem.plan.find(({ group }) => group === test.group),
    ),
  );
  // Of groups with the same rules only the last is kept: it usually holds the largest inputs.
  return {
    stored,
    contexts: distinct(contexts.toReversed(), ({ rules, checkerArgs, comparison }) => [
      rules[0],
      checkerArgs,
      comparison,
    ]).toReversed(),
  };
}

/** Where the plan can grow, a group without tests still has its constants, and so has the problem as a whole. */
function groupsToExtend({ policy, groups, scoring }: Problem, tests: { group: string }[]): string[] {
  const named = policy.writable ? groups.map(({ name }) => name) : tests.map(({ group }) => group);
  const secret = [...new Set(named)].filter((name) => name !== "sample");
  if (!policy.writable) return secret.length > 0 ? secret : ["sample"];
  return scoring.kind === "pass-fail" || secret.length === 0 ? ["secret", ...secret] : secret;
}

/** Whether no other context allows every input that this one does. Higher constants are taken to allow more. */
export function isWidest(context: InputContext, contexts: InputContext[]): boolean {
  const { constants, validatorArgs } = context.rules[0];
  const covers = ({ rules: [other] }: InputContext): boolean =>
    digestKey([other.validatorArgs]) === digestKey([validatorArgs]) &&
    Object.entries(constants).every(([name, value]) => {
      const otherValue = other.constants[name];
      return (
        otherValue === value ||
        (typeof value !== "string" && typeof otherValue !== "string" && (otherValue ?? -Infinity) > value)
      );
    });
  return !contexts.some((other) => other !== context && covers(other));
}

/** Keeps the first of the items for which `identify` gives the same value. */
export function distinct<Item>(items: Item[], identify: (item: Item) => unknown): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const key = digestKey(identify(item));
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

export function testInputOf({ input, context: { rules, ...judging } }: Candidate): TestInput {
  return { ...judging, name: "search", input, constants: rules[0].constants };
}

export function bySize(a: { input: Content }, b: { input: Content }): number {
  return a.input.size - b.input.size;
}
