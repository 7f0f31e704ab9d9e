import type { Origin } from "../../model/diagnostic.ts";
import type { Comparison, InvalidExample, JuryTool, PlannedTest, Problem, Program } from "../../model/problem.ts";
import { stemOf } from "../names.ts";
import type { Entry, PackageFolder } from "../package-folder.ts";
import { programsIn } from "../programs.ts";
import { didYouMean } from "../spelling.ts";
import type { Config } from "./config.ts";
import { casesIn, type DataCase, readData } from "./data.ts";
import { neededProgram, optionalPrograms } from "./programs.ts";

/** A test, with the case that it was made from. */
export type Planned = { test: PlannedTest; source: DataCase };

const TOLERANCES = new Map<string, ("absolute" | "relative")[]>([
  ["float_tolerance", ["absolute", "relative"]],
  ["float_absolute_tolerance", ["absolute"]],
  ["float_relative_tolerance", ["relative"]],
]);

/** Arguments that all tests share go to the validator, where `stress` finds them; others go to each test. */
export async function readValidators(
  config: Config,
  plan: Planned[],
): Promise<Pick<Problem, "validators" | "invalidExamples">> {
  const found = ["input_validators", "input_format_validators"].map((path) => optionalPrograms(config, path));
  const programs = found.flatMap((each) => each.programs);
  // An example may be one that only a skipped validator rejects.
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

export function readChecker(config: Config, plan: Planned[]): Pick<Problem, "checker" | "interactor"> {
  const { folder, settings, traits } = config;
  const lists = plan.map(({ source: { settings: own } }) => [
    ...(settings.validator_flags ?? []),
    ...(own.output_validator_args ?? own.output_validator_flags ?? []),
  ]);
  const isShared = allAlike(lists);
  const program = outputValidator(config);
  if (!program) {
    const comparisons = isCustom(config)
      ? []
      : plan.map(({ source }, index) => toComparison(folder, lists[index] ?? [], source.origin));
    if (!isShared) for (const [index, { test }] of plan.entries()) test.comparison = comparisons[index];
    return { checker: { kind: "builtin", comparison: comparisons.at(-1) ?? { by: "tokens" } } };
  }
  if (!isShared) for (const [index, { test }] of plan.entries()) test.checkerArgs = lists[index];
  const tool: JuryTool = { program, convention: "icpc", args: isShared ? (lists[0] ?? []) : [] };
  if (traits.has("score")) tool.points = "absolute";
  if (traits.has("interactive"))
    return { checker: { kind: "builtin", comparison: { by: "tokens" } }, interactor: tool };
  return { checker: { kind: "program", ...tool } };
}

function isCustom({ traits }: Config): boolean {
  return traits.has("custom") || traits.has("interactive");
}

function outputValidator(config: Config): Program | undefined {
  const { folder, version } = config;
  if (version === "legacy" && !isCustom(config)) {
    const [unused] = folder.leniently(() => candidates(folder)).value;
    const message = "not used, since problem.yaml does not say `validation: custom`";
    return unused && folder.warn("skipped-program", message, { file: unused.path });
  }
  const entries = candidates(folder);
  if (entries.length === 0 && !isCustom(config)) return undefined;
  return neededProgram(config, entries, "output validator", { file: "problem.yaml" });
}

/** output_validator/ is itself the program, though drafts wrap it in one more folder or use the legacy name. */
function candidates(folder: PackageFolder): Entry[] {
  const own = folder.find("output_validator");
  const sources = programsIn(folder, "output_validator");
  const isScripted = ["build", "run"].some((name) => folder.find(`output_validator/${name}`));
  if (!own || (sources.length === 0 && !isScripted)) return programsIn(folder, "output_validators");
  return folder.list(own.path).length === 1 && !isScripted ? sources : [own];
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
