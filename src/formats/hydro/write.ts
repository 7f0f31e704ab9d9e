import { stringify } from "yaml";
import {
  type ExportBundle,
  type ExportServices,
  type OutputFile,
  type PackedProblem,
  Unsupported,
} from "../../model/packed.ts";

import { flatAttachments } from "../writing/attachments.ts";
import {
  chooseStatement,
  memoryMegabytes,
  refuseCredit,
  titleIn,
  warnOfLosses,
  withOneCheckerSetting,
} from "../writing/demands.ts";

import { ordinal, plainName, UniqueNames } from "../writing/naming.ts";
import { type OneFileJudge, oneFileJury } from "../writing/one-file.ts";
import { markdownWithSamples } from "../writing/samples.ts";
import { under } from "../writing/scripts.ts";
import { termsByFiles } from "../writing/terms.ts";
import { gradedLanguages, hydroGraders } from "./graders.ts";
import { LANGUAGES } from "./languages.ts";
import { hydroSubtasks } from "./subtasks.ts";

const HYDRO: OneFileJudge = { name: "Hydro", standards: ["c++14", "c++17", "c++20"], hasPython: true, hasNode: true };
/** Hydro takes a program's language from its file's ending. */
const ENDINGS: Record<string, string> = { "c++14": "cc", "c++17": "cc.cc17", "c++20": "cc.cc20" };
const USUAL_LIMITS = { cases: 100, seconds: 60, memoryMb: 512 };

export async function writeHydro(given: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  const problem = withOneCheckerSetting(given, "Hydro", services);
  const { tests, limits, interactor, credit, shortName, usesJudgeComparison } = problem;
  const subtasks = hydroSubtasks(problem);
  const cases = subtasks.flatMap((subtask) => subtask.cases);
  if (interactor && credit && cases.some(({ score }) => score)) {
    throw refuseCredit(problem, "Hydro rounds an interactor's down to whole points on each test of a group that sums");
  }
  if (interactor && credit)
    services.warn("export-scoring", "Hydro rounds a subtask's partial credit down to whole points");
  const { terms, answers } = termsByFiles(problem, cases);
  // Hydro rounds a testlib checker's points down on each test, but takes a Kattis checker's score as it is.
  const judge = interactor ? "hydroInteractor" : credit ? "hydroKattis" : "hydro";
  const { source, standard, bundle } = await oneFileJury(problem, HYDRO, { judge, terms }, services);
  const jury = `${interactor ? "interactor" : "checker"}.${ENDINGS[standard]}`;

  const stems = new Map(tests.map((test, index) => [test, `${ordinal(index, tests.length)}-${plainName(test.name)}`]));
  const data = new Map<string, OutputFile["content"]>();
  const named = new Map(
    cases.map((item, index) => {
      const { test, score } = item;
      const answer = answers[index] ?? test.answer;
      const input = `${stems.get(test)}.in`;
      const output = `${stems.get(test)}${answer === test.answer ? "" : `.${index + 1}`}.out`;
      data.set(input, test.input).set(output, answer);
      return [item, { input, output, score }];
    }),
  );
  const graders = hydroGraders(problem, services);
  const checking = usesJudgeComparison
    ? { checker_type: "default" }
    : { checker_type: credit ? "kattis" : "testlib", checker: jury };
  const config = {
    type: interactor ? "interactive" : "default",
    time: `${limits.timeMs}ms`,
    memory: `${memoryMegabytes(problem)}m`,
    // Unless told otherwise, Hydro doubles Java's time.
    time_limit_rate: { java: 1, ...rates(problem, "timeFactor") },
    memory_limit_rate: rates(problem, "memoryFactor"),
    filename: fileStem(problem),
    // Hydro's own comparison goes by lines, and its "strict" one forgives a missing line end.
    ...(interactor ? { interactor: jury } : checking),
    user_extra_files: graders.size > 0 ? [...graders.keys()] : undefined,
    langs: problem.needsGrader ? gradedLanguages(problem) : undefined,
    judge_extra_files: bundle && [bundle.path],
    subtasks: subtasks.map((subtask) => ({ ...subtask, cases: subtask.cases.map((item) => named.get(item)) })),
  };
  warnOfLimits(problem, cases.length, services);
  data.set("config.yaml", stringify(config));
  if (!usesJudgeComparison) data.set(jury, source);
  if (bundle) data.set(bundle.path, bundle.content);
  for (const [path, content] of graders) {
    if (data.has(path))
      throw new Unsupported("export-grader", `the export has a ${path} of its own; rename the grader's`);
    data.set(path, content);
  }
  const pages = statementFiles(problem, services);
  const pictures = pages.map(({ path }) => path.replace("additional_file/", ""));
  const title = titleIn(problem, services.language ?? "zh");
  const files = [
    { path: "problem.yaml", content: stringify({ title }, { version: "1.1" }) },
    ...pages,
    ...under("additional_file", flatAttachments(problem, services, pictures)),
    ...under(
      "testdata",
      [...data].map(([path, content]) => ({ path, content })),
    ),
  ];
  return { name: `${shortName}.zip`, shape: "zip", files: under(shortName, files), steps: [] };
}

function rates({ languages }: PackedProblem, factor: "timeFactor" | "memoryFactor"): object | undefined {
  const stated = Object.entries(languages).flatMap(([id, settings]) =>
    settings[factor] ? (LANGUAGES[id] ?? [id]).map((name) => [name, settings[factor]]) : [],
  );
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

function fileStem({ io: { input, output } }: PackedProblem): string | undefined {
  if (!input && !output) return undefined;
  const stem = input?.replace(/\.in$/, "");
  if (input === `${stem}.in` && output === `${stem}.out`) return stem;
  const used = `${input ?? "stdin"} and ${output ?? "stdout"}`;
  throw new Unsupported("export-io", `solutions use ${used}, and Hydro offers only a pair NAME.in and NAME.out`);
}

function warnOfLimits(problem: PackedProblem, cases: number, services: ExportServices): void {
  const seconds = (cases * problem.limits.timeMs) / 1000;
  const passed = [
    cases > USUAL_LIMITS.cases && `${cases} cases (testcases_max is ${USUAL_LIMITS.cases})`,
    seconds > USUAL_LIMITS.seconds && `${seconds} s in all (total_time_limit is ${USUAL_LIMITS.seconds})`,
    memoryMegabytes(problem) > USUAL_LIMITS.memoryMb && `this much memory (memoryMax is ${USUAL_LIMITS.memoryMb}m)`,
  ].filter(Boolean);
  if (passed.length > 0)
    services.warn("export-limit", `with its default settings, Hydro refuses ${passed.join(", and ")}`);
}

/** Attachments lie in one folder, and statements refer to them as file://NAME. */
function statementFiles(problem: PackedProblem, services: ExportServices): OutputFile[] {
  const texts = problem.statements.filter(({ kind, rendered }) => kind === "statement" && rendered);
  const hasPdf = problem.statements.some(({ kind, format }) => kind === "statement" && format === "pdf");
  if (texts.length === 0 || (hasPdf && texts.every(({ losses }) => losses?.length))) {
    const pdf = chooseStatement(problem, "zh", hasPdf ? ["pdf"] : ["markdown", "pdf"], services);
    const attached = { path: "additional_file/problem.pdf", content: pdf ?? "" };
    return pdf ? [{ path: "problem.md", content: "@[pdf](file://problem.pdf)\n" }, attached] : [];
  }
  const names = new UniqueNames();
  const attachments = new Map<string, OutputFile>();
  const pages = texts.map((statement) => {
    warnOfLosses(statement, services);
    let content = markdownWithSamples(problem, statement);
    for (const picture of statement.assets) {
      const dot = picture.path.lastIndexOf(".");
      const path =
        attachments.get(picture.path)?.path ??
        names.claim(plainName(picture.path.slice(0, dot))) + picture.path.slice(dot);
      attachments.set(picture.path, { ...picture, path });
      const spellings = [picture.path, encodeURI(picture.path)];
      content = content.replace(/(\]\(\s*|\]:\s*)(?:<([^>\n]+)>|([^\s)]+))/g, (whole, opening, spaced, bare) =>
        spellings.includes((spaced ?? bare).replace(/^\.\//, "")) ? `${opening}file://${path}` : whole,
      );
    }
    return { path: `problem_${statement.language.replace("-", "_")}.md`, content };
  });
  return [...pages, ...under("additional_file", [...attachments.values()])];
}
