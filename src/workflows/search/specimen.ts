import { digestKey } from "../../cache/digest.ts";
import type { JudgeTest } from "../../judge/jury.ts";
import { Scopes } from "../../judge/scopes.ts";
import type { Content } from "../../model/judgement.ts";
import type { PlannedTest, Problem } from "../../model/problem.ts";
import type { Data } from "../data/prepare.ts";
import type { Rules } from "../data/validation.ts";

/** The place in the test plan that an input is made for. */
export interface Setting extends Pick<JudgeTest, "checkerArgs" | "comparison" | "worth"> {
  group: string;
  /** The group's own, then those of the groups that count its tests too. */
  rules: [Rules, ...Rules[]];
}

/** An input to try. */
export interface Specimen {
  input: Content;
  setting: Setting;
  /** Where it comes from, for people: "the test secret/1". */
  origin: string;
  /** Set for a stored test, which brings its answer. */
  test?: JudgeTest;
}

/** A package's tests as specimens, and the settings that new inputs are made for. */
export interface Collection {
  stored: (Specimen & { test: JudgeTest; planned: PlannedTest })[];
  /** One for each set of rules. */
  settings: Setting[];
}

export function collect(problem: Problem, { gate, inputs, tests }: Data): Collection {
  const names = problem.groups.map(({ name }) => name);
  const groups = groupsToExtend(problem, inputs);
  const newcomers = groups.map((group) => ({ name: `${group}/new`, group }));

  const scopes = new Scopes<{ name: string; group: string }>(problem, [...inputs, ...newcomers]);
  const counting = names.map((name) => ({ name, members: new Set(scopes.members(name)), rules: gate.rules(name) }));
  // A new input is worth what each test of its group is, if they agree.
  const worths = new Map<string, number | undefined>();
  for (const { group, worth } of tests)
    worths.set(group, !worths.has(group) || worths.get(group) === worth ? worth : undefined);
  const settingOf = (test: (typeof newcomers)[number], own: Rules, model?: PlannedTest): Setting => {
    const others = counting.filter(({ name, members }) => name !== test.group && members.has(test));
    const rules = distinct([own, ...others.map(({ rules }) => rules)], (one) => one) as Setting["rules"];
    return {
      group: test.group,
      rules,
      checkerArgs: model?.checkerArgs,
      comparison: model?.comparison,
      worth: worths.get(test.group),
    };
  };
  const stored = inputs.map((input, place) => {
    const { name, content, planned } = input;
    const setting = settingOf(input, gate.rulesOf(planned), planned);
    return { input: content, setting, origin: `the test ${name}`, test: tests[place] as JudgeTest, planned };
  });
  const settings = newcomers.map((test) =>
    settingOf(
      test,
      gate.rules(test.group),
      problem.plan.find(({ group }) => group === test.group),
    ),
  );
  // Of groups with the same rules the last stands for all: by custom it takes the largest inputs.
  return {
    stored,
    settings: distinct(settings.toReversed(), ({ rules, checkerArgs, comparison }) => [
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

/** Whether no other setting allows all that this one does, as far as higher constants tell. */
export function isWidest(setting: Setting, settings: Setting[]): boolean {
  const { constants, validatorArgs } = setting.rules[0];
  const covers = ({ rules: [other] }: Setting): boolean =>
    digestKey([other.validatorArgs]) === digestKey([validatorArgs]) &&
    Object.entries(constants).every(([name, value]) => {
      const rival = other.constants[name];
      return (
        rival === value || (typeof value !== "string" && typeof rival !== "string" && (rival ?? -Infinity) > value)
      );
    });
  return !settings.some((other) => other !== setting && covers(other));
}

/** The first item of each identity. */
export function distinct<Item>(items: Item[], identify: (item: Item) => unknown): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const key = digestKey(identify(item));
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

export function bySize(a: { input: Content }, b: { input: Content }): number {
  return a.input.size - b.input.size;
}
