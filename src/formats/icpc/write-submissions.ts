import { posix } from "node:path";
import { stringify } from "yaml";
import type { Verdict } from "../../model/judgement.ts";
import type { ExportServices, OutputFile, PackedProblem, PackedSolution } from "../../model/packed.ts";
import { memoryMegabytes } from "../writing/demands.ts";
import { includeFor } from "../writing/graders.ts";
import { isOneUnit, lostFlags, selfContained } from "../writing/inline.ts";
import { stemName, UniqueNames } from "../writing/naming.ts";
import { buildScript, commandLine, javaClass, script, under } from "../writing/scripts.ts";
import { totalPoints } from "../writing/subtasks.ts";
import type { TestFolder, WrittenVersion } from "./write-data.ts";
import { withInclude } from "./write-includes.ts";

type IcpcFailure = "WA" | "TLE" | "RTE";

const FAILURES: Partial<Record<Verdict, IcpcFailure>> = { WA: "WA", OLE: "WA", TLE: "TLE", RE: "RTE", MLE: "RTE" };
const FOLDERS = { WA: "wrong_answer", TLE: "time_limit_exceeded", RTE: "run_time_error" };
/** In the legacy format: the verdicts allowed after each kind of first failure. */
const LEGACY_TOLERATES = { WA: ["WA"], TLE: ["WA", "TLE"], RTE: ["WA", "TLE", "RTE"] };
/** The address space in MB that a runtime needs to start at all. */
export const MIN_ADDRESS_SPACE_MB: Record<string, number> = { javascript: 1024, python: 256, pypy: 256 };
const INTERPRETERS: Record<string, string> = { javascript: "node", python: "python3", pypy: "pypy3" };

/** The files of submissions/. With `scripts`, a solution gets scripts if problemtools would run it differently. */
export function submissionFiles(
  problem: PackedProblem,
  testFolders: TestFolder[],
  { version, scripts }: { version: WrittenVersion; scripts: boolean },
  services: ExportServices,
): OutputFile[] {
  const names = new UniqueNames();
  const rules: Record<string, object> = {};
  const files = problem.solutions.flatMap((solution) => {
    const where = { file: solution.path };
    const folder = solution.judgement && chooseFolder(problem, solution, testFolders, version);
    if (!folder) {
      const cause = solution.judgement
        ? `no folder of the ${version} format fits its verdicts`
        : "it was not judged here";
      services.warn("solution-left-out", `is left out, since ${cause}`, where);
      return [];
    }
    const lost = lostFlags(solution);
    if (lost.length > 0) services.warn("export-flags", `the judge will compile it without ${lost.join(" ")}`, where);
    const include = includeFor(problem, solution);
    const own = include
      ? withInclude(solution, include, version)
      : sourcesOf(solution, scripts && needsScripts(problem, solution));
    const [only] = own.length === 1 && solution.language !== "java" ? own : [];
    const path = names.claim(`${folder}/${stemName(solution.path)}`, only && posix.extname(only.path));
    const rule = ruleFor(solution, folder);
    if (Object.keys(rule).length > 0) rules[path] = rule;
    return under("submissions", only ? [{ ...only, path }] : under(path, own));
  });
  if (!files.some(({ path }) => path.startsWith("submissions/accepted/"))) {
    services.warn("export-incomplete", "the format demands an accepted solution, and the package has none");
  }
  const hasRules = version === "2025-09" && Object.keys(rules).length > 0;
  return hasRules ? [...files, { path: "submissions/submissions.yaml", content: stringify(rules) }] : files;
}

function chooseFolder(
  problem: PackedProblem,
  solution: PackedSolution,
  testFolders: TestFolder[],
  version: WrittenVersion,
): string | undefined {
  const { judgement, expectations } = solution;
  const scored = problem.subtasks.length > 0;
  const isPerfect = (judgement?.score ?? 0) > totalPoints(problem) - 1e-6;
  const results = judgement?.tests ?? [];
  // In this format, an output that earns any points is accepted.
  const failed = new Map(
    results.flatMap(({ name, verdict, fraction }) => {
      const failure = FAILURES[verdict];
      return failure && !(scored && fraction) ? [[name, failure] as const] : [];
    }),
  );
  const firstIn = ({ tests }: TestFolder): IcpcFailure | undefined =>
    tests.map(({ name }) => failed.get(name)).find(Boolean);
  if (mayTimeOut(solution)) return version === "legacy" ? undefined : "borderline";
  if (failed.size === 0) return scored && !isPerfect ? "partially_accepted" : "accepted";

  const secret = testFolders.filter(({ scoring }) => scoring);
  if (version === "legacy" && scored) {
    const passes = (testFolder: TestFolder): boolean =>
      testFolder.scoring?.aggregation === "sum"
        ? testFolder.tests.some(({ name }) => !failed.has(name))
        : !firstIn(testFolder);
    if (isPerfect) return undefined;
    return secret.some(passes) ? "partially_accepted" : FOLDERS[secret.map(firstIn)[0] as IcpcFailure];
  }
  const unseen = results.length < problem.tests.length ? expectations.find(({ scope }) => !scope)?.permitted : [];
  const possible = new Set([...failed.values(), ...(unseen ?? []).flatMap((verdict) => FAILURES[verdict] ?? [])]);
  const first = testFolders.map(firstIn).find(Boolean) as IcpcFailure;
  if (version === "2025-09") return possible.size === 1 ? FOLDERS[first] : "rejected";
  return [...possible].every((failure) => LEGACY_TOLERATES[first].includes(failure)) ? FOLDERS[first] : undefined;
}

/** Declared "AC or TLE": its verdict depends on the speed of the machine. */
function mayTimeOut({ expectations }: PackedSolution): boolean {
  return expectations.some(({ scope, required, permitted }) => !scope && !required && permitted.join() === "AC,TLE");
}

function ruleFor({ expectations, isReference }: PackedSolution, folder: string): object {
  const [low, high] = expectations.find(({ scope, score }) => !scope && score)?.score ?? [];
  return {
    ...(isReference && { model_solution: true }),
    ...(folder === "borderline" && { permitted: ["AC", "TLE"] }),
    ...(folder === "partially_accepted" && { permitted: ["AC"] }),
    ...(low !== undefined && { score: low === high ? low : [low, high] }),
  };
}

/** problemtools limits a plain submission's address space, and runs Python under PyPy. */
function needsScripts(problem: PackedProblem, { language, judgement }: PackedSolution): boolean {
  const got = (wanted: Verdict): boolean => judgement?.tests.some(({ verdict }) => verdict === wanted) ?? false;
  if (got("MLE")) return false;
  return memoryMegabytes(problem) < (MIN_ADDRESS_SPACE_MB[language] ?? 0) || (language === "python" && got("TLE"));
}

function sourcesOf(solution: PackedSolution, withScripts: boolean): OutputFile[] {
  const { language, files, entry } = solution;
  if (isOneUnit(solution)) return [{ path: `main.${language}`, content: selfContained(solution) }];
  const start =
    language === "java"
      ? `${javaClass(solution).split(".").at(-1)}.java`
      : language in INTERPRETERS
        ? `main.${language === "javascript" ? "js" : "py"}`
        : posix.basename(entry);
  const moved = posix.join(posix.dirname(entry), start);
  const own = [...files].map(([path, content]) => ({
    path: path === entry && !files.has(moved) ? moved : path,
    content,
  }));
  if (!withScripts) return own;
  return [
    ...own,
    buildScript([]),
    script("run", [`exec ${commandLine([INTERPRETERS[language] as string, `./${moved}`])}`]),
  ];
}
