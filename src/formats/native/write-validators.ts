import type { ExportServices, OutputFile, PackedProblem, PackedTest, PackedTool } from "../../model/packed.ts";
import { shortName, stemOf } from "../names.ts";
import { UniqueNames } from "../writing/naming.ts";
import { shellLine } from "../writing/scripts.ts";
import type { WrittenPlan } from "./write-plan.ts";
import type { ProgramPlacer } from "./write-programs.ts";

type Values = Record<string, string>;

/** Places the validators. An argument that differs between groups becomes a constant of each group. */
export function placeValidators(
  { validators, invalidExamples }: PackedProblem,
  { members }: WrittenPlan,
  placer: ProgramPlacer,
  services: ExportServices,
): { files: OutputFile[]; constants: Values; groups: Map<string, Values> } {
  const constants: Values = {};
  const groups = new Map<string, Values>([...members.keys()].map((name) => [name, {}]));
  const kept = validators.filter((tool) => {
    const lists = [...members.values()].map((tests) => argsOf(tool, tests[0] as PackedTest));
    const isUniform = [...members.values()].every((tests, index) =>
      tests.every((test) => isSame(argsOf(tool, test), lists[index])),
    );
    // A native package passes these arguments automatically.
    const isGiven =
      tool.convention === "testlib" &&
      [...members.keys()].every((group, index) => isSame(["--testset", "tests", "--group", group], lists[index]));
    const usual = isGiven ? [] : (lists.at(-1) ?? []);
    if (!isUniform || lists.some(({ length }) => length !== lists.at(-1)?.length)) {
      const cause = "its arguments differ between tests in a way that groups' constants cannot express";
      services.warn("not-imported", `is left out, since ${cause}; every input has passed it`, { file: tool.path });
      return false;
    }
    const args = usual.map((arg, place) => {
      if (lists.every((list) => list[place] === arg)) return shellLine([arg]);
      const name = `validator_arg${Object.keys(constants).length + 1}`;
      constants[name] = arg;
      for (const [index, values] of [...groups.values()].entries()) {
        if (lists[index]?.[place] !== arg) values[name] = lists[index]?.[place] as string;
      }
      return `{{${name}}}`;
    });
    const stem = shortName(stemOf(tool.path)).replace(/^_+|^invalid$/, "") || "validator";
    placer.place(tool, `validators/${stem}`, { args: args.join(" "), convention: tool.convention });
    return true;
  });

  const names = new UniqueNames();
  const files = invalidExamples.flatMap((example): OutputFile[] => {
    const isAlike = (test: PackedTest): boolean =>
      kept.every((tool) => isSame(argsOf(tool, example), argsOf(tool, test)));
    const group = [...members].findLast(([, [first]]) => isAlike(first as PackedTest))?.[0];
    if (group === undefined || kept.length < validators.length) {
      services.warn("not-imported", "is left out, since no group is validated as it was", { file: example.path });
      return [];
    }
    const namesGroup = kept.some((tool) => argsOf(tool, example).includes("--group"));
    const folder = namesGroup || Object.keys(groups.get(group) ?? {}).length > 0 ? `${group}/` : "";
    return [
      { path: `validators/invalid/${names.claim(folder + shortName(stemOf(example.path)))}.in`, content: example },
    ];
  });
  return { files, constants, groups };
}

function argsOf({ args, path, isModule }: PackedTool, { validatorArgs }: Pick<PackedTest, "validatorArgs">): string[] {
  const all = isModule ? [] : [...args, ...(validatorArgs?.["*"] ?? []), ...(validatorArgs?.[path] ?? [])];
  // Pass an empty group. Otherwise the native package would add a group that the original did not pass.
  return all.includes("--testset") && !all.includes("--group") ? [...all, "--group", ""] : all;
}

function isSame(left: string[], right: string[] | undefined): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}
