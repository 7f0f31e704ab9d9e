import { join } from "node:path";
import { isOtherConvention } from "../../model/conventions.ts";
import type { CheckerChoice, ConstantValues, PlannedTest, Problem, StatementFile } from "../../model/problem.ts";
import { readAttachments } from "../attachments.ts";
import type { PackageFolder } from "../package-folder.ts";
import { sourcesWithout, storedFiles } from "../sources.ts";
import { didYouMean } from "../spelling.ts";
import { statementFile } from "../statements.ts";
import { BUILTIN_CHECKERS } from "./builtin-checkers.ts";
import { type Config, loadConfig } from "./config.ts";
import { fillConstants, readConstants } from "./constants.ts";
import { readGraders } from "./graders.ts";
import { readGroups, sharePoints } from "./groups.ts";
import { readLanguages } from "./languages.ts";
import { readPlan } from "./plan.ts";
import { Programs } from "./programs.ts";
import type { ContestLimits } from "./schema.ts";
import { readSolutions } from "./solutions.ts";
import { juryTool, readValidators } from "./validators.ts";

const DATA_FOLDERS = ["tests", "out", "generators/manual"];

export async function readNative(folder: PackageFolder, contestLimits?: ContestLimits): Promise<Problem | undefined> {
  const config = await loadConfig(folder, contestLimits);
  if (!config) return undefined;
  const { settings, at } = config;
  const constants = readConstants(config, settings.constants, ["constants"]);
  const programs = new Programs(config, constants);
  const groups = readGroups(config);
  const plan = readPlan(config, programs, groups, constants);
  if (settings.type === "output-only") sharePoints(groups, plan);
  const { time, memory, output, jury_time: juryMs } = settings.limits;
  const interactor =
    settings.interactor === undefined
      ? undefined
      : programs.named(inCheckerFolder(config, settings.interactor), "the interactor", at("interactor"));
  const attachments = readAttachments(folder);
  const problem: Problem = {
    format: "ojpack",
    root: folder.root,
    policy: { writable: true, strict: true, foreignPrograms: false, prefersPyPy: false },
    names: typeof settings.name === "string" ? { "": settings.name } : settings.name,
    uuid: settings.uuid,
    limits: { timeMs: time, memoryKiB: memory, ...(output && { outputBytes: output * 1024 }), juryMs },
    constants,
    groups,
    plan,
    scoring: { kind: groups.some((group) => group.points > 0) ? "subtasks" : "pass-fail" },
    ...readSolutions(config, programs, groups),
    ...readValidators(config, programs, { groups, constants, plan }),
    checker: readChecker(config, programs, constants),
    interactor: interactor && juryTool(config, programs, interactor, constants),
    ...(settings.passes > 1 && { passes: settings.passes }),
    ...(settings.type === "output-only" && { isOutputOnly: true }),
    ...(settings.number_tests && { numbersTests: true }),
    io: settings.io,
    languages: readLanguages(settings.languages, (flags, id) =>
      fillConstants(folder, flags, constants, at("languages", id, "flags")),
    ),
    sources: sourcesWithout(folder, [...DATA_FOLDERS.map((path) => join(folder.root, path)), ...storedFiles(plan)]),
    ...readGraders(config, attachments),
    attachments,
    statements: folder.leniently(() => readStatements(folder), "broken-link").value,
  };
  programs.reportUnusedSettings();
  checkReference(config, plan);
  checkKind(config, problem);
  checkConventions(config, problem);
  // The build writes here, so a link must not carry its files out of the package.
  for (const path of ["tests/sample", "tests/secret", "tests/manifest.yaml", "out"]) folder.find(path);
  return problem;
}

function checkReference({ folder, settings }: Config, plan: PlannedTest[]): void {
  const unanswered = plan.find((test) => !test.answer);
  if (settings.reference !== undefined || !unanswered) return;
  folder.error("missing-key", `reference is required, since ${unanswered.name} brings no answer`, unanswered.origin);
}

function checkKind({ folder, settings, at }: Config, { passes, isOutputOnly, checker }: Problem): void {
  const isInteractive = settings.interactor !== undefined;
  if (isOutputOnly && (isInteractive || passes)) {
    const other = isInteractive ? "an interactor" : "passes";
    folder.error("invalid-value", `an output-only problem runs no submission, so it cannot have ${other}`, at("type"));
  } else if (passes && !isInteractive && checker.kind === "builtin") {
    const message = "passes needs a checker program or an interactor, which writes the next pass's input";
    folder.error("invalid-value", message, at("passes"));
  }
}

function checkConventions({ folder, at }: Config, { validators, interactor, checker, passes }: Problem): void {
  const tools = [...validators, interactor ?? [], passes && checker.kind === "program" ? checker : []].flat();
  for (const { program, convention } of tools.filter((tool) => isOtherConvention(tool.convention))) {
    const message = `${program.path}: the convention ${convention} is only for a checker, in a problem of one pass`;
    folder.error("invalid-value", message, at("programs"));
  }
}

function readChecker(config: Config, programs: Programs, constants: ConstantValues): CheckerChoice {
  const { folder, settings, at } = config;
  const { checker } = settings;
  if (typeof checker !== "string") {
    const { float, absolute = float, relative = float, ignore_case: ignoreCase, exact_space: exactSpace } = checker;
    const exactIntegers = (absolute ?? relative) === undefined ? undefined : (checker.exact_integers ?? true);
    return { kind: "builtin", comparison: { by: "tokens", absolute, relative, ignoreCase, exactSpace, exactIntegers } };
  }
  const comparison = BUILTIN_CHECKERS.get(checker.toLowerCase());
  if (comparison) return { kind: "builtin", comparison };
  const tolerance = /^float\s+([\d.e-]+)$/.exec(checker)?.[1];
  if (tolerance) {
    folder.error("invalid-value", `write a tolerance as { float: ${tolerance} }`, at("checker"));
  } else if (/[./]/.test(checker) || folder.find(checker)) {
    const program = programs.named(inCheckerFolder(config, checker), "the checker", at("checker"));
    if (program) return { kind: "program", ...juryTool(config, programs, program, constants) };
  } else {
    const known = [...BUILTIN_CHECKERS.keys()];
    const advice = didYouMean(checker, known) || `; give a path, or one of ${known.join(", ")}`;
    folder.error("invalid-value", `there is no built-in checker ${checker}${advice}`, at("checker"));
  }
  return { kind: "builtin", comparison: { by: "tokens" } };
}

/** A path may start at checker/ as well as at the root. */
function inCheckerFolder({ folder }: Config, path: string): string {
  return !folder.find(path) && folder.find(`checker/${path}`) ? `checker/${path}` : path;
}

function readStatements(folder: PackageFolder): StatementFile[] {
  return folder.files("statement").flatMap((file) => {
    const [, editorial, code, region = ""] =
      /^statement\/(editorial\.)?([a-z]{2,3})([-_][a-z]{2,4})?\.\w+$/i.exec(file.path) ?? [];
    return code ? statementFile(folder, file, editorial ? "editorial" : "statement", code.toLowerCase() + region) : [];
  });
}
