import { statSync } from "node:fs";
import type { Ruling } from "../../judge/classify.ts";
import { judgeSolution, type SolutionOptions } from "../../judge/judge-solution.ts";
import type { Jury } from "../../judge/jury/jury.ts";
import { outputLimit } from "../../judge/solution-runner.ts";
import { isOptional, outputJudge, outputName } from "../../judge/tasks/output-only.ts";
import type { JudgeTest } from "../../judge/test.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { Content, Judgement } from "../../model/judgement.ts";
import type { Limits } from "../../model/problem.ts";
import { formatSize } from "../../model/units.ts";
import { plainName } from "../contest/names.ts";
import { loadStoredText } from "../data/stored-text.ts";
import type { JudgingSetup } from "./setup.ts";
import { type HandedIn, HIDDEN } from "./submissions.ts";

export function isOutputFile({ name, children, fault }: HandedIn): boolean {
  return !children && fault !== HIDDEN && wantedName(name).endsWith(".out");
}

/** Judges one contestant's output files. A missing or unusable file fails only its own test. */
export function judgeOutputs(
  jury: Jury,
  { path, outputs }: { path: string; outputs: HandedIn[] },
  { tests, limits, data }: JudgingSetup,
  onResult: SolutionOptions["onResult"],
): Promise<Judgement> {
  const byName = new Map<string, HandedIn[]>();
  for (const file of outputs) byName.set(wantedName(file.name), [...(byName.get(wantedName(file.name)) ?? []), file]);
  const filesFor = (test: JudgeTest): HandedIn[] => byName.get(plainName(outputName(test))) ?? [];
  const taken = new Set(data.tests.filter((test) => !isOptional(test)).map((test) => plainName(outputName(test))));
  const judged = tests.filter(
    (test) => !isOptional(test) || (filesFor(test).length > 0 && !taken.has(plainName(outputName(test)))),
  );
  const runner = outputJudge(jury, limits, (test) => load(jury, limits, test, filesFor(test)));
  // With no test at all, the verdict would be AC.
  const sets = new TestSets(jury.problem, judged.some((test) => !isOptional(test)) ? judged : tests);
  return judgeSolution(jury, path, runner, sets, { all: true, onResult });
}

/** Names the files that are the output of no test, such as a misspelt one. */
export function strayOutputs(outputs: HandedIn[], tests: JudgeTest[]): Diagnostic[] {
  const names = new Set(tests.map((test) => plainName(outputName(test))));
  const [first, ...others] = outputs.filter(({ name }) => !names.has(wantedName(name)));
  const last = tests.at(-1);
  if (!first || !last) return [];
  const more = others.length > 0 ? `, like ${others.length} more beside it` : "";
  const message = `is named after no test${more}; outputs have names such as ${outputName(last)}`;
  return [warning("stray-output", message, { file: first.path })];
}

/** Windows hides ".txt", so Notepad's 1.out.txt looks right. */
function wantedName(name: string): string {
  return plainName(name).replace(/\.out\.txt$/, ".out");
}

function load({ problem, services }: Jury, limits: Limits, test: JudgeTest, files: HandedIn[]): Content | Ruling {
  const wanted = outputName(test);
  // The least deeply nested file counts. Among equals, the file with the exact name counts.
  const distance = ({ path, name }: HandedIn): number => 2 * path.split("/").length + Number(name !== wanted);
  const [file, rival] = files.toSorted((a, b) => distance(a) - distance(b));
  if (!file) return { verdict: "WA", message: `did not hand in ${wanted}` };
  const refuse = (cause: string): Ruling => ({ verdict: "WA", message: `${file.name} ${cause}` });
  if (rival && distance(rival) === distance(file)) return refuse(`is there twice: ${file.path} and ${rival.path}`);
  if (file.fault) return refuse(`is ${file.fault}`);
  const limit = outputLimit(limits, test);
  if (statSync(file.location).size > limit) {
    return { ...refuse(`is larger than the output limit of ${formatSize(Math.round(limit / 1024))}`), verdict: "OLE" };
  }
  const tidy = problem.checker.kind !== "builtin" || problem.checker.comparison.by !== "exact";
  const content = loadStoredText(services.cache, problem, { kind: "file", location: file.location, tidy });
  return "hash" in content ? content : refuse(content.message);
}
