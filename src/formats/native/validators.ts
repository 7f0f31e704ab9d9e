import type { ConstantValues, Group, InvalidExample, JuryTool, PlannedTest, Problem } from "../../model/problem.ts";
import type { Config } from "./config.ts";
import { fillConstants } from "./constants.ts";
import { checkGroupName } from "./groups.ts";
import type { Programs } from "./programs.ts";

const INVALID = "validators/invalid";

/** Arguments that depend on the group go to each group, test and example instead of to the validator. */
export function readValidators(
  config: Config,
  programs: Programs,
  { groups, constants, plan }: { groups: Group[]; constants: ConstantValues; plan: PlannedTest[] },
): Pick<Problem, "validators" | "invalidExamples"> {
  const invalidExamples = readInvalidExamples(config, groups);
  const overrides = new Map(groups.map((group) => [group.name, group.constants]));
  const overridden = [...new Set(groups.flatMap((group) => Object.keys(group.constants)))];
  const entries = programs.in("validators").filter((entry) => entry.path !== INVALID);
  const validators = entries.map((entry): JuryTool => {
    const program = programs.of(entry);
    const tool = juryTool(config, programs, program);
    const args = programs.setting(entry.path, "args");
    const varies = args?.value.some((arg) => overridden.some((name) => arg.includes(name)));
    const filled = (group = ""): string[] =>
      args ? fillConstants(config.folder, args.value, { ...constants, ...overrides.get(group) }, args.where) : [];
    if (!varies) tool.args = filled();
    if (!varies && tool.convention !== "testlib") return tool;
    const byGroup = new Map<string | undefined, string[]>();
    const give = (item: Pick<Group, "validatorArgs">, group: string | undefined): void => {
      const list = byGroup.get(group) ?? [
        ...(varies ? filled(group) : []),
        ...(tool.convention === "testlib" ? testlibFlags(group, args?.value) : []),
      ];
      byGroup.set(group, list);
      item.validatorArgs = { ...item.validatorArgs, [entry.path]: list };
    };
    for (const item of [...plan, ...invalidExamples]) give(item, item.group);
    for (const group of groups) give(group, group.name);
    return tool;
  });
  return { validators, invalidExamples };
}

/** Added after the validator's own arguments, so those keep their positions. No flag is given twice. */
function testlibFlags(group: string | undefined, own: string[] = []): string[] {
  const flags = Object.entries({ "--testset": "tests", "--group": group });
  return flags.flatMap(([flag, value]) => (value === undefined || own.includes(flag) ? [] : [flag, value]));
}

/** A program with its settings. Its arguments are filled in only if `constants` are given. */
export function juryTool(
  { folder }: Config,
  programs: Programs,
  program: JuryTool["program"],
  constants?: ConstantValues,
): JuryTool {
  const args = programs.setting(program.path, "args");
  return {
    program,
    convention: programs.setting(program.path, "convention")?.value ?? "testlib",
    points: programs.setting(program.path, "points")?.value,
    extraCredit: programs.setting(program.path, "extra_credit")?.value,
    hasFreeAnswers: programs.setting(program.path, "free_answers")?.value,
    isFirstPassOnly: programs.setting(program.path, "first_pass_only")?.value,
    args: args && constants ? fillConstants(folder, args.value, constants, args.where) : [],
  };
}

function readInvalidExamples(config: Config, groups: Group[]): InvalidExample[] {
  const { folder } = config;
  const names = groups.map(({ name }) => name);
  const files = folder.files(INVALID, (name) => /\.in$/i.test(name)).filter(({ name }) => /\.in$/i.test(name));
  return files.map(({ path, target }) => {
    const group = path.split("/").slice(2, -1)[0];
    if (group !== undefined) checkGroupName(config, group, names, { file: `${INVALID}/${group}` });
    const reason = folder.text(path.replace(/\.in$/i, ".reason"))?.trim() || undefined;
    return { path, location: target, reason, group };
  });
}
