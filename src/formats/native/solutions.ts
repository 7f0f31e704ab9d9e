import type { Origin } from "../../model/diagnostic.ts";
import { FAILURES, type Verdict } from "../../model/judgement.ts";
import type { Expectation, Group, Oracle, Problem, Program, Solution } from "../../model/problem.ts";
import { ANY_VERDICT, expectOneOf } from "../expectations.ts";
import type { Entry } from "../package-folder.ts";
import { didYouMean } from "../spelling.ts";
import type { Config } from "./config.ts";
import { checkGroupName, checkScope } from "./groups.ts";
import type { Programs } from "./programs.ts";

export const SOLUTION_FOLDERS: ReadonlyMap<string, readonly Verdict[]> = new Map<string, readonly Verdict[]>([
  ["accepted", ["AC"]],
  ["wrong_answer", ["WA"]],
  ["time_limit_exceeded", ["TLE"]],
  ["memory_limit_exceeded", ["MLE"]],
  ["run_time_error", ["RE"]],
  ["rejected", FAILURES],
]);

export function readSolutions(
  config: Config,
  programs: Programs,
  planned: Group[],
): Pick<Problem, "reference" | "oracle" | "solutions"> {
  const groups = planned.map(({ name }) => name);
  const { folder, settings, at } = config;
  const reference =
    settings.reference === undefined ? undefined : programs.named(settings.reference, "the reference", at("reference"));
  const oracle = readOracle(config, programs, groups);
  const solutions: Solution[] = [];
  if (reference) solutions.push({ program: reference, expectations: [expectOneOf(["AC"], "being the reference")] });

  const hasRole = ({ path }: Entry): boolean => path === reference?.path || path === oracle?.program.path;
  const isDeclared = ({ path }: Entry): boolean =>
    !!(programs.setting(path, "expect") ?? programs.setting(path, "score"));
  const add = (entry: Entry, byFolder?: Expectation): void => {
    const program = programs.of(entry);
    solutions.push({ program, expectations: expectationsOf(config, programs, program, groups, byFolder) });
  };

  for (const [name, verdicts] of SOLUTION_FOLDERS) {
    for (const entry of programs.in(`solutions/${name}`)) {
      // An oracle in accepted/ must also pass within the normal limits.
      if (entry.path !== reference?.path) add(entry, expectOneOf(verdicts, `its folder, ${name}/`));
    }
  }
  for (const entry of programs.in("solutions").filter(({ name }) => !SOLUTION_FOLDERS.has(name))) {
    const inside = entry.isFolder ? programs.in(entry.path) : [];
    const holdsSolutions = inside.some((inner) => hasRole(inner) || isDeclared(inner));
    for (const candidate of (holdsSolutions ? inside : [entry]).filter((each) => !hasRole(each))) {
      if (isDeclared(candidate)) add(candidate);
      else folder.warn("undeclared-solution", undeclared(candidate), { file: candidate.path });
    }
  }
  return { reference, oracle, solutions };
}

function undeclared({ name, isFolder }: Entry): string {
  const spelling = isFolder ? didYouMean(name, SOLUTION_FOLDERS.keys()) : "";
  if (spelling) return `the folder names no verdict, so its solutions are not run${spelling}`;
  const folders = [...SOLUTION_FOLDERS.keys()].join(", ");
  return `no verdict is declared, so it is not run; give it \`expect\` under \`programs\`, or use one of the folders ${folders}`;
}

function readOracle(config: Config, programs: Programs, known: string[]): Oracle | undefined {
  const { settings, at } = config;
  if (!settings.oracle) return undefined;
  const { path, groups, time = Math.max(10 * settings.limits.time, 10_000) } = settings.oracle;
  for (const group of groups ?? []) checkGroupName(config, group, known, at("oracle", "groups"));
  const program = programs.named(path, "the oracle", at("oracle", "path"));
  return program && { program, timeMs: time, groups };
}

function expectationsOf(
  config: Config,
  programs: Programs,
  { path }: Program,
  groups: string[],
  byFolder?: Expectation,
): Expectation[] {
  function scoped<T extends unknown[]>(
    setting: { value: T | Record<string, T>; where: Origin } | undefined,
    expect: (value: T, declaredBy: string) => Expectation,
  ): Expectation[] | undefined {
    if (!setting) return undefined;
    const { value, where } = setting;
    const declaredBy = `${where.file}, line ${where.line}`;
    if (Array.isArray(value)) return [expect(value, declaredBy)];
    return Object.entries(value).map(([scope, inner]) => {
      checkScope(config, scope, groups, where);
      return { ...expect(inner, declaredBy), scope };
    });
  }
  const verdicts = scoped<Verdict[]>(programs.setting(path, "expect"), expectOneOf);
  const scores = scoped<[number, number]>(programs.setting(path, "score"), (score, declaredBy) => ({
    ...expectOneOf(ANY_VERDICT, declaredBy),
    score,
  }));
  return [...(verdicts ?? (byFolder ? [byFolder] : [])), ...(scores ?? [])];
}
