import type { Origin } from "../../model/diagnostic.ts";
import { isBinaryName, isClutter, isProgramPart, isUnknown } from "../../model/file-kinds.ts";
import type {
  Comparison,
  InvalidExample,
  JuryTool,
  PlannedTest,
  Problem,
  Program,
  Scoring,
} from "../../model/problem.ts";
import { stemOf } from "../names.ts";
import type { Entry, PackageFolder } from "../package-folder.ts";
import { programsIn } from "../programs.ts";
import { didYouMean } from "../spelling.ts";
import type { IcpcPackage } from "./config.ts";
import { casesIn, type DataCase, readData } from "./data.ts";
import { iniValue } from "./domjudge-ini.ts";
import { inputValidator, neededProgram, optionalPrograms } from "./programs.ts";

/** A test, with the case that it was made from. */
export type TestWithSource = { test: PlannedTest; source: DataCase };

const TOLERANCES = new Map<string, ("absolute" | "relative")[]>([
  ["float_tolerance", ["absolute", "relative"]],
  ["float_absolute_tolerance", ["absolute"]],
  ["float_relative_tolerance", ["relative"]],
]);

/** Arguments that all tests share go to the validator, where `stress` finds them; others go to each test. */
export async function readValidators(
  config: IcpcPackage,
  plan: TestWithSource[],
): Promise<Pick<Problem, "validators" | "invalidExamples">> {
  const found = ["input_validators", "input_format_validators"].map((path) =>
    optionalPrograms(config, path, inputValidator),
  );
  const programs = found.flatMap((each) => each.programs);
  // Invalid examples are used only if every validator can run: an example may be rejected only by a skipped one.
  const canReject = programs.length > 0 && found.every(({ whole }) => whole);
  const invalid = canReject ? casesIn(await readData(config, ["invalid_input", "invalid_inputs"])) : [];
  const examples = invalid.map((source): { source: DataCase; test: InvalidExample } => ({
    source,
    test: { path: source.input.path, location: source.input.target },
  }));
  const users = [...plan, ...examples];
  const validators = programs.map((program): JuryTool => {
    const lists = users.map(({ source }) => validatorArgs(source, program));
    if (allAlike(lists)) return { program, convention: "icpc", args: lists[0] ?? [] };
    for (const [index, { test }] of users.entries()) {
      test.validatorArgs = { ...test.validatorArgs, [program.path]: lists[index] ?? [] };
    }
    return { program, convention: "icpc", args: [] };
  });
  return { validators, invalidExamples: examples.map(({ test }) => test) };
}

export function readChecker(
  config: IcpcPackage,
  plan: TestWithSource[],
  scoring: Scoring,
): Pick<Problem, "checker" | "interactor"> {
  const { folder, settings, traits } = config;
  const lists = plan.map(({ source: { settings: own } }) => [
    ...(settings.validator_flags ?? []),
    ...(own.output_validator_args ?? own.output_validator_flags ?? []),
  ]);
  const isShared = allAlike(lists);
  const program = outputValidator(config);
  if (!program) {
    if (lists.every((flags) => flags.length === 0)) refuseServerPrograms(folder);
    const comparisons = isCustom(config)
      ? []
      : plan.map(({ source }, index) => toComparison(folder, lists[index] ?? [], source.origin));
    if (!isShared) for (const [index, { test }] of plan.entries()) test.comparison = comparisons[index];
    return { checker: { kind: "builtin", comparison: comparisons.at(-1) ?? { by: "tokens" } } };
  }
  if (!isShared) for (const [index, { test }] of plan.entries()) test.checkerArgs = lists[index];
  const tool: JuryTool = { program, convention: "icpc", args: isShared ? (lists[0] ?? []) : [] };
  if (traits.has("score")) tool.points = "absolute";
  // Graders take any score, since a test has no worth of its own there.
  if (traits.has("score") && scoring.kind === "graded") tool.extraCredit = true;
  if (traits.has("interactive"))
    return { checker: { kind: "builtin", comparison: { by: "tokens" } }, interactor: tool };
  return { checker: { kind: "program", ...tool } };
}

/** For a package that states no comparison of its own. DOMjudge calls its default programs "compare" and "run". */
function refuseServerPrograms(folder: PackageFolder): void {
  for (const usual of ["compare", "run"]) {
    const name = iniValue(folder, `special_${usual}`);
    if (!name || name === usual) continue;
    const message = `special_${usual} names ${name}, a program on the DOMjudge server; state the comparison in problem.yaml, or remove the line`;
    folder.error("unsupported", message, { file: "domjudge-problem.ini" });
  }
}

function isCustom({ traits }: IcpcPackage): boolean {
  return traits.has("custom") || traits.has("interactive") || traits.has("multi-pass");
}

function outputValidator(config: IcpcPackage): Program | undefined {
  const { folder, version } = config;
  if (version === "legacy" && !isCustom(config)) {
    const [unused] = folder.leniently(() => candidates(folder)).value;
    const message = "not used, since problem.yaml does not say `validation: custom`";
    return unused && folder.warn("skipped-program", message, { file: unused.path });
  }
  const entries = candidates(folder);
  if (entries.length === 0) {
    // If a validator exists but cannot be run, the default comparison must not be used instead.
    const files = ["output_validator", "output_validators"].flatMap((path) => folder.files(path, isProgramPart));
    const other = files.find(({ name }) => !isClutter(name) && (isUnknown(name) || isBinaryName(name)));
    if (other)
      return folder.error("unsupported", "the output validator has no source that can be run", { file: other.path });
    if (!isCustom(config)) return undefined;
  }
  return neededProgram(config, entries, "output validator", { file: "problem.yaml" });
}

/** output_validator/ is itself the program, though drafts wrap it in one more folder or use the legacy name. */
function candidates(folder: PackageFolder): Entry[] {
  const own = folder.find("output_validator");
  const sources = programsIn(folder, "output_validator");
  const isScripted = ["build", "run"].some((name) => folder.find(`output_validator/${name}`));
  if (!own || (sources.length === 0 && !isScripted)) return programsIn(folder, "output_validators");
  // A single source file may have data files beside it. Beside a folder, only program files count.
  const belongs = sources[0]?.isFolder ? isProgramPart : (name: string) => !isClutter(name);
  const hasMore = folder.list(own.path, isProgramPart).some(({ name }) => name !== sources[0]?.name && belongs(name));
  return isScripted || sources.length > 1 || hasMore ? [own] : sources;
}

function validatorArgs({ settings }: DataCase, { path }: Program): string[] {
  const given = settings.input_validator_args ?? settings.input_validator_flags ?? [];
  if (Array.isArray(given)) return given;
  const names = [stemOf(path), path.slice(path.lastIndexOf("/") + 1)];
  // The legacy format names one validator: { name, flags }.
  if (given.name && given.flags) return names.includes(given.name.join(" ")) ? given.flags : [];
  return Object.entries(given).find(([name]) => names.includes(name))?.[1] ?? [];
}

function toComparison(folder: PackageFolder, flags: string[], where: Origin): Comparison {
  const comparison: Comparison = { by: "tokens", ignoreCase: true };
  const rest = flags.values();
  for (const flag of rest) {
    const kinds = TOLERANCES.get(flag);
    if (flag === "case_sensitive") comparison.ignoreCase = false;
    else if (flag === "space_change_sensitive") comparison.exactSpace = true;
    else if (kinds) {
      const tolerance = Number(rest.next().value);
      if (!(tolerance >= 0)) folder.error("invalid-value", `${flag} needs a number after it`, where);
      for (const kind of kinds) comparison[kind] = tolerance;
    } else {
      const known = ["case_sensitive", "space_change_sensitive", ...TOLERANCES.keys()];
      folder.error(
        "invalid-value",
        `the default output validator has no flag ${flag}${didYouMean(flag, known)}`,
        where,
      );
      break;
    }
  }
  return comparison;
}

function allAlike(lists: string[][]): boolean {
  return new Set(lists.map((list) => JSON.stringify(list))).size <= 1;
}
