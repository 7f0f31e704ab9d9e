import type { ExportServices, OutputFile, PackedProblem, PackedTool } from "../../model/packed.ts";
import type { Comparison } from "../../model/problem.ts";
import { formatTime } from "../../model/units.ts";
import { safeName } from "../names.ts";
import { STATEMENT_ENDINGS } from "../statements.ts";
import { warnOfLosses, withOneCheckerSetting } from "../writing/demands.ts";
import { under } from "../writing/scripts.ts";
import { BUILTIN_CHECKERS } from "./builtin-checkers.ts";
import { placeGraders } from "./write-graders.ts";
import { writePlan } from "./write-plan.ts";
import { ProgramPlacer } from "./write-programs.ts";
import { layOut, stated } from "./write-settings.ts";
import { placeSolutions } from "./write-solutions.ts";
import { placeValidators } from "./write-validators.ts";

/** A native package's files. `heading` opens its problem.yaml. */
export function writeNative(given: PackedProblem, heading: string, services: ExportServices): OutputFile[] {
  const problem = withOneCheckerSetting(given, "a native package", services);
  const { names, limits, comparison, io } = problem;
  const placer = new ProgramPlacer();
  const placeTool = (tool: PackedTool | undefined, role: string): string | undefined =>
    tool &&
    placer.place(tool, `checker/${role}`, {
      args: tool.args,
      convention: tool.convention,
      points: pointsOf(tool, problem),
      extra_credit: tool.extraCredit,
      free_answers: tool.hasFreeAnswers,
      first_pass_only: tool.isFirstPassOnly || undefined,
    });
  const [checker, interactor] = [placeTool(problem.checker, "checker"), placeTool(problem.interactor, "interactor")];
  const graders = placeGraders(problem, services);
  const plan = writePlan(problem, placer);
  const validators = placeValidators(problem, plan, placer, services);
  const reference = placeSolutions(problem, plan, placer, services);
  const groups = [...plan.groups].map(
    ([name, group]) => [name, stated({ ...group, constants: validators.groups.get(name) })] as const,
  );
  const settings = stated({
    name: names[""] ?? names,
    uuid: problem.uuid,
    type: problem.isOutputOnly ? "output-only" : undefined,
    limits: stated({
      time: formatTime(limits.timeMs),
      memory: size(limits.memoryKiB),
      output: limits.outputBytes && size(Math.ceil(limits.outputBytes / 1024)),
    }),
    constants: validators.constants,
    io: stated(io),
    reference,
    checker: checker ?? (comparison && comparisonSetting(comparison)),
    interactor,
    passes: problem.passes,
    graders: graders.settings,
    languages: stated(
      Object.fromEntries(
        Object.entries(problem.languages).map(([id, { timeFactor, memoryFactor }]) => [
          id,
          stated({ time_factor: timeFactor, memory_factor: memoryFactor }),
        ]),
      ),
    ),
    programs: placer.settings(),
    groups: new Map(groups.filter(([, group]) => group.size > 0)),
    tests: plan.entries,
  });
  return [
    { path: "problem.yaml", content: heading + layOut(settings) },
    { path: ".gitattributes", content: "generators/manual/** -text\nvalidators/invalid/** -text\n" },
    ...statementFiles(problem, services),
    ...placer.files,
    ...graders.files,
    ...under("attachments", problem.attachments),
    ...validators.files,
    ...plan.files,
  ];
}

function pointsOf({ points }: PackedTool, { mayScore, subtasks }: PackedProblem): string | undefined {
  if (!mayScore && subtasks.length > 0) return "none";
  return points === "fraction" ? undefined : points;
}

function size(kiB: number): string {
  return kiB % 1024 === 0 ? `${kiB / 1024} MB` : `${kiB} kB`;
}

function comparisonSetting(comparison: Comparison): string | Map<string, unknown> {
  if (comparison.by !== "tokens") return comparison.by;
  const spell = ({
    absolute,
    relative,
    ignoreCase,
    exactSpace,
    exactIntegers,
  }: Comparison & { by: "tokens" }): object => ({
    ...(absolute === relative ? { float: absolute } : { absolute, relative }),
    ignore_case: ignoreCase || undefined,
    exact_space: exactSpace || undefined,
    exact_integers: (absolute ?? relative) === undefined || exactIntegers ? undefined : false,
  });
  const isSame = (known: Comparison): boolean =>
    known.by === "tokens" && JSON.stringify(spell(known)) === JSON.stringify(spell(comparison));
  return [...BUILTIN_CHECKERS].find(([, known]) => isSame(known))?.[0] ?? stated(spell(comparison));
}

function statementFiles({ statements }: PackedProblem, services: ExportServices): OutputFile[] {
  const files = new Map<string, OutputFile>();
  for (const statement of statements) {
    const { kind, language, format, rendered, assets } = statement;
    warnOfLosses(statement, services);
    const path = `${kind === "editorial" ? "editorial." : ""}${safeName(language)}.${STATEMENT_ENDINGS[format]}`;
    for (const file of [{ path, content: rendered?.markdown ?? statement }, ...assets]) {
      if (!files.has(file.path)) files.set(file.path, file);
    }
  }
  if (statements.length > 0 && !statements.some(({ rendered }) => rendered)) {
    services.warn("not-imported", "the statement is copied as it is; to render it, rewrite it as statement/en.md");
  }
  return under("statement", [...files.values()]);
}
