import { FAILURES, type Verdict } from "../../model/judgement.ts";
import type {
  CheckerChoice,
  Comparison,
  Expectation,
  JuryTool,
  Problem,
  Program,
  Solution,
} from "../../model/problem.ts";
import { expectOneOf } from "../expectations.ts";
import type { PackageFolder } from "../package-folder.ts";
import { toProgram } from "../programs.ts";
import { type Element, IN_XML, select } from "./element.ts";
import { groupName } from "./tests.ts";

/**
 * The built-in comparisons accept exactly the same outputs as these checkers, if the checker accepts the answer. The
 * other standard checkers are compiled: rcmp refuses exponents, and lcmp and fcmp treat white space differently.
 */
const STANDARD_CHECKERS: [RegExp, Comparison][] = [
  [/^std::(wcmp|ncmp|hcmp)\.cpp$/, { by: "tokens" }],
  [/^std::n?yesno\.cpp$/, { by: "tokens", ignoreCase: true }],
];

const TAGS = new Map<string, readonly Verdict[]>([
  ["main", ["AC"]],
  ["accepted", ["AC"]],
  ["wrong-answer", ["WA"]],
  ["presentation-error", ["WA"]],
  ["time-limit-exceeded", ["TLE"]],
  ["memory-limit-exceeded", ["MLE"]],
  ["time-limit-exceeded-or-accepted", ["AC", "TLE"]],
  ["time-limit-exceeded-or-memory-limit-exceeded", ["TLE", "MLE"]],
  ["runtime-error", ["RE"]],
  ["rejected", FAILURES],
  ["failed", FAILURES],
]);

/** The program that an element's `source` names. */
export function programOf(folder: PackageFolder, owner: Element, role: string): Program | undefined {
  const { path, type = "" } = select(owner, "source")[0]?.attributes ?? {};
  if (!path) return folder.error("missing-file", `${role} has no source`, IN_XML);
  const entry = folder.require(path, role, IN_XML);
  if (!entry) return undefined;
  const program = toProgram(folder, entry);
  if (/^pythonx?\.(pypy)?2/.test(type)) return { ...program, language: "python2" };
  if (/^pythonx?\.pypy3/.test(type)) return { ...program, language: "pypy" };
  if (!type.startsWith("cpp.")) return program;
  // Old sources use what later standards removed, and plain "cpp.g++" is the oldest.
  const year = /\+\+(\d\d)$/.exec(type)?.[1] ?? (type === "cpp.g++" ? "11" : "17");
  return { ...program, language: "cpp", flags: [`-std=gnu++${year === "23" ? "2b" : year}`] };
}

export function testlibTool(program: Program): JuryTool {
  return { program, convention: "testlib", args: [] };
}

/** `quitp(x)` is the test's score, with no upper bound, unless the package says otherwise or has no points at all. */
function pointRules(problem: Element): Pick<JuryTool, "points" | "extraCredit"> {
  const judging = select(problem, "judging")[0]?.attributes;
  if (judging?.["treat-points-from-checker-as-percent"] === "true") return { points: "percent" };
  const priced = ["tests/test", "groups/group"].flatMap((path) => select(problem, `judging/testset/${path}`));
  const hasPoints = priced.some(({ attributes }) => attributes.points !== undefined);
  return hasPoints ? { points: "absolute", extraCredit: true } : { points: "none" };
}

export function readChecker(folder: PackageFolder, problem: Element): Pick<Problem, "checker" | "interactor"> {
  const rules = pointRules(problem);
  const [interactor] = select(problem, "assets/interactor").flatMap(
    (each) => programOf(folder, each, "the interactor") ?? [],
  );
  const [element] = select(problem, "assets/checker");
  const standard = STANDARD_CHECKERS.find(([name]) => name.test(element?.attributes.name ?? ""))?.[1];
  if (!element) folder.error("missing-file", "the package names no checker", IN_XML);
  // What an interactor writes is judged only by a checker program.
  const program = element && (interactor || !standard) ? programOf(folder, element, "the checker") : undefined;
  const checker: CheckerChoice = program
    ? { kind: "program", ...testlibTool(program), ...rules }
    : { kind: "builtin", comparison: standard ?? { by: "tokens" } };
  return { checker, interactor: interactor && { ...testlibTool(interactor), ...rules } };
}

/** The main solution comes first. If it is missing, that is an error only when it must write answers. */
export function readSolutions(
  folder: PackageFolder,
  problem: Element,
  needsMain: boolean,
): Pick<Problem, "reference" | "solutions"> {
  const all = select(problem, "assets/solutions/solution");
  const main = all.find(({ attributes }) => attributes.tag === "main");
  if (needsMain && !main)
    folder.error("missing-file", "some tests have no answer, and no solution has the tag main", IN_XML);
  let reference = needsMain && main ? programOf(folder, main, "the main solution") : undefined;
  const ordered = [
    ...(main ? [main] : []),
    ...all.filter((each) => each !== main && each.attributes.tag !== "do-not-run"),
  ];
  const solutions: Solution[] = [];
  for (const element of ordered) {
    const isRequired = element === main && needsMain;
    const program = isRequired ? reference : folder.leniently(() => programOf(folder, element, "the solution")).value;
    if (!program) continue;
    if (element === main) reference = program;
    const expectations = expectationsOf(element);
    const unknown = `not run, since its tag ${element.attributes.tag} is unknown`;
    if (expectations.length > 0) solutions.push({ program, expectations });
    else folder.warn("undeclared-solution", unknown, { file: program.path });
  }
  return { reference, solutions };
}

/** With a failing tag, other tests may get any verdict: undefined behaviour differs between Windows and Linux. */
function expectationsOf(solution: Element): Expectation[] {
  function expect({ attributes: { tag = "" } }: Element, tolerated: Verdict[] = []): Expectation[] {
    const verdicts = TAGS.get(tag);
    return verdicts ? [expectOneOf(verdicts, `its tag, ${tag}`, verdicts.includes("AC") ? tolerated : FAILURES)] : [];
  }
  const scoped = select(solution, "extra-tags/extra-tag").flatMap((extra) => {
    const { testset = "tests", group } = extra.attributes;
    return expect(extra).map((expectation) => ({ ...expectation, scope: groupName(testset, group) }));
  });
  const tolerated = scoped.flatMap(({ permitted }) => permitted);
  return [...expect(solution, tolerated), ...scoped];
}
