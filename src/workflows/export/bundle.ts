import { FORMATS, type ProblemKind, type Writer } from "../../formats/table.ts";
import { adaptedConventions } from "../../formats/writing/adapter/adapter.ts";
import { withJudgeComparison } from "../../formats/writing/judge-comparison.ts";
import { under } from "../../formats/writing/scripts.ts";
import { type Diagnostic, DiagnosticList, error, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { ExportOptions } from "../../model/options.ts";
import type { ExportBundle, PackedProblem } from "../../model/packed.ts";
import { Unsupported } from "../../model/packed.ts";
import type { Problem } from "../../model/problem.ts";
import { buildPackage } from "../build/build-package.ts";
import type { OpenPackage } from "../open-package.ts";
import { pack } from "./pack.ts";
import { withExportServices } from "./services.ts";

/** Builds a package and, if that passes, makes its files for a judge. `adapt` fits it into a contest. */
export async function buildBundle(
  opened: OpenPackage,
  options: ExportOptions,
  adapt = (packed: PackedProblem): PackedProblem => packed,
): Promise<StageResult<ExportBundle>> {
  const { problem } = opened;
  const { format, passFail, standardStreams, judgeComparison, language, encoding } = options;
  const writer = FORMATS.find(({ id }) => id === format)?.writer as Writer;
  if (judgeComparison && !writer.offersJudgeComparison) {
    const able = FORMATS.filter((other) => other.writer?.offersJudgeComparison).map(({ id }) => id);
    throw new Refusal("usage", `--judge-comparison goes only with ${able.join(", ")}`);
  }
  const refusals = refuseKinds(problem, format, writer);
  if (refusals.length > 0) return { diagnostics: refusals };
  const found = new DiagnosticList();
  const build = await buildPackage(opened, { all: writer.sortsSolutions && hasLooseSolutions(problem) });
  const { limits, solutions: judgements } = found.take(build);
  const { data } = build;
  if (!data || found.hasErrors) return found.result(undefined);
  const written = await withExportServices(opened, language, async (services) => {
    const packed = await pack(opened, data, services, {
      limits,
      judgements,
      passFail,
      standardStreams,
      encoding,
      published: writer,
    });
    const adapted = adapt(judgeComparison ? withJudgeComparison(packed, services) : packed);
    const checksAlone = !problem.interactor && (problem.passes ?? 1) === 1;
    if (packed.checker && !adaptedConventions(checksAlone).includes(packed.checker.convention)) {
      const cause = `a checker with the convention ${packed.checker.convention} cannot be exported; rewrite it for testlib`;
      throw new Unsupported("export-checker", cause, { file: packed.checker.path });
    }
    const bundle = await writer.write(adapted, services);
    if (writer.lacksAttachments && adapted.attachments.length > 0) {
      const folder = `${adapted.shortName}-attachments`;
      bundle.companions = [...(bundle.companions ?? []), ...under(folder, adapted.attachments)];
      bundle.steps.push(`Give contestants the files of ${folder}/. The format has no place for them.`);
    }
    const steps = [...describeOracle(problem, packed, writer), ...bundle.steps, ...describeFactors(problem, writer)];
    return { value: { ...bundle, steps }, diagnostics: [] };
  });
  return found.result(found.take(written));
}

function refuseKinds(
  { solutionIncludes, passes, isOutputOnly }: Problem,
  format: string,
  writer: Writer,
): Diagnostic[] {
  const kinds: [ProblemKind, unknown, string][] = [
    ["graders", Object.keys(solutionIncludes).length, "a grader, or other files that join every solution"],
    ["passes", passes, "a problem with several passes"],
    ["output-only", isOutputOnly, "an output-only problem"],
  ];
  return kinds
    .filter(([kind, applies]) => applies && !writer.carries?.includes(kind))
    .map(([kind, , what]) => {
      const able = FORMATS.filter((other) => other.writer?.carries?.includes(kind)).map(({ id }) => id);
      return error("unsupported", `the ${format} export cannot carry ${what}. These can: ${able.join(", ")}`);
    });
}

function describeOracle({ oracle }: Problem, { solutions }: PackedProblem, { sortsSolutions }: Writer): string[] {
  const isLeftOut = sortsSolutions && oracle && !solutions.some(({ path }) => path === oracle.program.path);
  return isLeftOut ? [`${oracle.program.path} is left out, as it has a time limit of its own.`] : [];
}

function describeFactors({ languages }: Problem, { hasFactors }: Writer): string[] {
  return Object.entries(languages)
    .filter(([, { timeFactor, memoryFactor }]) => !hasFactors && (timeFactor || memoryFactor))
    .map(
      ([id, { timeFactor = 1, memoryFactor = 1 }]) =>
        `On the judge, give ${id} ${timeFactor} times the time and ${memoryFactor} times the memory.`,
    );
}

/** Whether some solution must run on every test before its ICPC folder can be chosen. */
function hasLooseSolutions({ solutions, scoring }: Problem): boolean {
  const isLoose = solutions.some(({ expectations }) =>
    expectations.every(({ scope, permitted }) => scope || permitted.length > 4),
  );
  return isLoose || scoring.kind !== "pass-fail";
}
