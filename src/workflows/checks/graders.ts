import { basename, dirname, join, parse } from "node:path";
import { createJury } from "../../judge/jury/jury.ts";
import { SolutionRunner } from "../../judge/solution-runner.ts";
import { findLanguage, languageOf } from "../../languages/catalog.ts";
import type { Executable } from "../../languages/executable.ts";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import { isHeader } from "../../model/file-kinds.ts";
import type { FunctionGrader, Problem, Program } from "../../model/problem.ts";
import { generousLimits, type TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";

/** What one folder of attachments/ gives contestants for one language. */
interface Starter {
  template: Program;
  /** The sample grader and the headers, by name. Empty where there is no sample grader. */
  sampleFiles: string[];
}

/** Each grader must be tried by some solution or template, and what contestants are given must work. */
export async function workingGraders(data: TestData, opened: OpenPackage): Promise<Diagnostic[]> {
  const { problem } = opened;
  const checks = Object.entries(problem.solutionIncludes).map(async ([id, { grader }]) => {
    if (!grader) return [];
    const where = { file: `graders/${id}` };
    const language = findLanguage(id, problem.languages);
    if (!language) return [warning("unknown-language", `${id} is no known language, so nothing uses it`, where)];
    const starters = startersFor(problem, id, grader);
    const found = (await Promise.all(starters.map((one) => checkStarter(one, grader, data, opened)))).flat();
    const isTried = problem.solutions.some(({ program }) => languageOf(program, problem.languages) === id);
    if (!isTried && starters.length === 0) {
      found.push(warning("untried-grader", `is never tried: no solution or template is in ${language.name}`, where));
    }
    if (!language.hidesGrader) {
      found.push(warning("grader-not-secret", `a submission in ${language.name} can show this grader's text`, where));
    }
    return found;
  });
  return (await Promise.all(checks)).flat();
}

function startersFor({ attachments = [], languages, root }: Problem, id: string, grader: FunctionGrader): Starter[] {
  const programs = attachments.map(({ path }) => ({
    path: `attachments/${path}`,
    location: join(root, "attachments", path),
  }));
  const sources = programs.filter(
    (one) => languageOf(one, languages) === id && parse(one.path).name !== "testing_tool",
  );
  const isGrader = ({ path }: Program): boolean =>
    grader.files.includes(basename(path)) || /grader$|^stub$/i.test(parse(path).name);
  return sources
    .filter((one) => !isGrader(one))
    .map((template) => {
      const isBeside = ({ path }: Program): boolean => dirname(path) === dirname(template.path);
      const units = sources.filter(isBeside).filter(isGrader);
      const headers = programs.filter(isBeside).filter(({ path }) => isHeader(path));
      const sampleFiles = units.length > 0 ? [...units, ...headers].map(({ path }) => basename(path)) : [];
      return { template: { ...template, language: id }, sampleFiles };
    });
}

async function checkStarter(
  { template, sampleFiles }: Starter,
  { solutionName }: FunctionGrader,
  data: TestData,
  opened: OpenPackage,
): Promise<Diagnostic[]> {
  const { problem, programs, compiler } = opened;
  const { path: file, language = "", location } = template;
  const sample = {
    location: dirname(location),
    startsProcesses: problem.solutionIncludes[language]?.startsProcesses ?? false,
    grader: { files: sampleFiles, publicFiles: sampleFiles.filter(isHeader), solutionName },
  };
  // As on a contestant's machine, nothing else of the package is there.
  const alone = { ...problem, sources: [], solutionIncludes: { [language]: sample } };
  const [withReal, withSample] = await Promise.all([
    programs.compile(template, "solution"),
    sampleFiles.length > 0 ? compiler.compile(template, "solution", alone) : undefined,
  ]);
  for (const [compiled, partner] of [
    [withSample, "the sample grader"],
    [withReal, `graders/${language}/`],
  ] as const) {
    if (!compiled || compiled.kind === "ready") continue;
    return compiled.kind === "rejected"
      ? [error("attachment-failed", `does not compile with ${partner}:\n${compiled.message}`, { file })]
      : [warning("attachment-skipped", `was not tried: ${compiled.message}`, { file })];
  }
  const fault = withSample?.kind === "ready" && (await faultOnSamples(withSample.executable, data, opened));
  return fault ? [error("attachment-failed", `with the sample grader, it gets ${fault}`, { file })] : [];
}

/** A template's output is not right, so only how it ends counts. No interactor takes part, as on a contestant's machine. */
async function faultOnSamples(
  executable: Executable,
  { tests }: TestData,
  { problem, services, storedRuns }: OpenPackage,
): Promise<string | undefined> {
  const attached = (problem.attachments ?? []).flatMap(({ path, location }) => {
    const input = path.endsWith(".in") && services.cache.files.find(location);
    return input ? [{ name: `attachments/${path}`, group: "sample", constants: problem.constants, input }] : [];
  });
  const samples = attached.length > 0 ? attached : tests.filter(({ group }) => group === "sample");
  const plain = { kind: "builtin", comparison: { by: "tokens" } } as const;
  const jury = createJury(services, { ...problem, checker: plain, interactor: undefined, passes: undefined }, {});
  const runner = new SolutionRunner(jury, executable, { limits: generousLimits(problem.limits), store: storedRuns });
  for (const sample of samples) {
    const { ruling, execution } = await runner.answer(sample);
    if (ruling.verdict === "AC") continue;
    return `${ruling.verdict} on ${sample.name}: ${ruling.message}\n${execution.measurement.stderr}`.trim();
  }
  return undefined;
}
