import type { Origin } from "../../model/diagnostic.ts";
import type { Group, PlannedTest } from "../../model/problem.ts";
import { findCycle } from "../cycles.ts";
import { MAX_GROUPS } from "../limits.ts";
import { didYouMean } from "../spelling.ts";
import type { Config } from "./config.ts";
import { readConstants } from "./constants.ts";

/** The plan's groups in its order, then those made only of other groups' tests. */
export function readGroups(config: Config): Group[] {
  const { folder, settings, groupOrder, at } = config;
  const declared = new Map(Object.entries(settings.groups));
  const borrowing = [...declared].filter(([, group]) => group.include?.length).map(([name]) => name);
  const names = [...new Set([...groupOrder, ...borrowing])];
  if (names.length > MAX_GROUPS) {
    folder.error("too-large", `the plan has more than ${MAX_GROUPS} groups`, at("tests"));
    return [];
  }
  for (const name of declared.keys()) checkGroupName(config, name, names, at("groups", name));
  checkConstantNames(config);
  const groups = names.map((name): Group => {
    if (name !== "sample" && /^samples?$/i.test(name)) {
      folder.warn("misspelt-sample", `the tests under ${name} are secret; did you mean sample?`, at("tests", name));
    }
    const { points = 0, aggregation, constants = {}, include = [], depends_on = [] } = declared.get(name) ?? {};
    for (const other of include) checkScope(config, other, names, at("groups", name, "include"));
    for (const other of depends_on) checkGroupName(config, other, names, at("groups", name, "depends_on"));
    const description = declared.get(name)?.description;
    const testsHavePoints =
      groupOrder.includes(name) && settings.tests[name]?.some((test) => test.points !== undefined);
    return {
      name,
      ...(description && { descriptions: typeof description === "string" ? { "": description } : description }),
      constants: readConstants(config, constants, ["groups", name, "constants"]),
      includes: include,
      dependsOn: depends_on,
      points,
      aggregation: aggregation ?? (testsHavePoints || settings.type === "output-only" ? "sum" : "min"),
    };
  });
  for (const [key, edges] of [
    ["include", "includes"],
    ["depends_on", "dependsOn"],
  ] as const) {
    const cycle = findCycle(new Map(groups.map((group) => [group.name, group[edges]])));
    if (cycle)
      folder.error("group-cycle", `${key} goes round: ${cycle.join(" → ")}`, at("groups", cycle[0] ?? "", key));
  }
  return groups;
}

/** A group whose tests state their own worth is worth their sum, unless it says otherwise. */
export function addTestPoints({ folder, at }: Config, group: Group, tests: PlannedTest[]): void {
  const priced = tests.filter((test) => test.points !== undefined);
  if (priced.length === 0) return;
  const sum = priced.reduce((total, test) => total + (test.points ?? 0), 0);
  group.points ||= sum;
  const excess = sum - group.points;
  const where = at("groups", group.name);
  if (group.aggregation !== "sum") {
    folder.error("invalid-value", `tests of ${group.name} have points, so its aggregation must be sum`, where);
  } else if (excess > 1e-6 || (excess < -1e-6 && priced.length === tests.length && group.includes.length === 0)) {
    folder.error("invalid-value", `${group.name} is worth ${group.points} points, but its tests ${sum}`, where);
  }
}

/** Each file of an output-only problem earns its own points. Where no points are stated, the secret tests share 100. */
export function sharePoints(groups: Group[], plan: PlannedTest[]): void {
  if (groups.some(({ points }) => points > 0)) return;
  const secret = plan.filter(({ group }) => group !== "sample");
  const counts = new Map<string, number>();
  for (const { group } of secret) counts.set(group, (counts.get(group) ?? 0) + 1);
  for (const group of groups) group.points = (100 * (counts.get(group.name) ?? 0)) / (secret.length || 1);
}

export function checkGroupName({ folder }: Config, name: string, groups: string[], where: Origin): void {
  if (groups.includes(name)) return;
  folder.error("unknown-group", `the plan has no group ${name}${didYouMean(name, groups)}`, where);
}

/** A scope is a group or a glob of test names. Generators may yield names that are not known yet. */
export function checkScope(config: Config, scope: string, groups: string[], where: Origin): void {
  if (!/[/*]/.test(scope)) checkGroupName(config, scope, groups, where);
}

/** Warns of `maxN` written for `max_n`: it replaces nothing, so the group would keep the problem's bounds. */
function checkConstantNames({ folder, settings, at }: Config): void {
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "");
  const known = new Map(Object.keys(settings.constants).map((name) => [plain(name), name]));
  for (const [group, { constants = {} }] of Object.entries(settings.groups)) {
    for (const name of Object.keys(constants)) {
      const meant = known.get(plain(name));
      // N and n are often two quantities.
      if (!meant || name.length === 1 || Object.hasOwn(settings.constants, name)) continue;
      const where = at("groups", group, "constants", name);
      folder.warn("misspelt-constant", `${name} replaces no constant; did you mean ${meant}?`, where);
    }
  }
}
