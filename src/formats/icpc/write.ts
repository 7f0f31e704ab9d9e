import { stringify } from "yaml";
import type { ExportBundle, ExportServices, OutputFile, PackedProblem } from "../../model/packed.ts";
import { flatAttachments } from "../writing/attachments.ts";
import { memoryMegabytes, refuseExtraCredit, requireStandardStreams } from "../writing/demands.ts";
import { stemName, UniqueNames } from "../writing/naming.ts";
import { under } from "../writing/scripts.ts";
import { BT_SETTINGS, btFiles } from "./write-bt.ts";
import { dataFiles, layOutTests, prerequisiteTerms } from "./write-data.ts";
import { allowedLanguages, includeFiles } from "./write-includes.ts";
import { statementFiles } from "./write-statements.ts";
import { MIN_ADDRESS_SPACE_MB, submissionFiles } from "./write-submissions.ts";
import { inputValidators, outputValidator } from "./write-tools.ts";

const MB = 2 ** 20;

/** The 2025-09 format, as a folder that BAPCtools opens. */
export async function writeIcpc(problem: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  const { limits, subtasks, interactor, invalidExamples, solutions, passes, isOutputOnly, includes } = problem;
  const { files, names, validatorFlags } = await commonFiles(problem, "2025-09", services);
  const types = [
    subtasks.length > 0 && "scoring",
    interactor && "interactive",
    passes && "multi-pass",
    isOutputOnly && "submit-answer",
  ].filter(Boolean);
  const seconds = limits.timeMs / 1000;
  const settings = {
    problem_format_version: "2025-09",
    type: types.length > 1 ? types : (types[0] ?? "pass-fail"),
    name: names,
    uuid: problem.uuid,
    limits: {
      time_limit: seconds,
      time_resolution: seconds % 1 > 0 ? seconds : undefined,
      ...sizeLimits(problem),
      validation_passes: passes,
    },
    languages: allowedLanguages(problem),
  };
  const stems = new UniqueNames();
  const invalid = invalidExamples.flatMap((example): OutputFile[] => {
    const stem = `data/invalid_input/${stems.claim(stemName(example.path))}`;
    const args = validatorFlags(example);
    const own = args.length > 0 ? [{ path: `${stem}.yaml`, content: stringify({ input_validator_args: args }) }] : [];
    return [{ path: `${stem}.in`, content: example }, ...own];
  });
  const room = MIN_ADDRESS_SPACE_MB.javascript as number;
  const lacksAddressSpace =
    solutions.some(({ language }) => language === "javascript") && memoryMegabytes(problem) < room;
  return {
    name: problem.shortName,
    shape: "folder",
    files: [{ path: "problem.yaml", content: stringify(settings) }, ...files, ...invalid],
    defaults: BT_SETTINGS,
    steps: [
      ...(subtasks.length > 0 ? ["BAPCtools opens no scoring problem. For it, export with --pass-fail."] : []),
      ...(isOutputOnly
        ? ["BAPCtools opens no submit-answer problem. The format leaves the names of the answer files to the judge."]
        : []),
      ...(includes.length > 0 ? ["BAPCtools ignores include/, so each solution also holds a copy of its files."] : []),
      ...(lacksAddressSpace
        ? [`Node needs more address space than bt allows it here: use "bt run -m ${2 * room}" on JavaScript.`]
        : []),
    ],
  };
}

/** The legacy format, as a folder that problemtools opens. */
export async function writeKattis(problem: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  const { files, names, isCustom } = await commonFiles(problem, "legacy", services);
  const scored = problem.subtasks.length > 0;
  const validation = ["custom", problem.interactor && "interactive", problem.credit && "score"];
  const settings = {
    name: names.en,
    uuid: problem.uuid,
    type: scored ? "scoring" : undefined,
    grading: scored ? { show_test_data_groups: true } : undefined,
    validation: isCustom ? validation.filter(Boolean).join(" ") : undefined,
    limits: { ...sizeLimits(problem), time_multiplier: 2, time_safety_margin: 1.5 },
  };
  const seconds = problem.limits.timeMs / 1000;
  const languages = allowedLanguages(problem);
  return {
    name: problem.shortName,
    shape: "folder",
    files: [
      { path: "problem.yaml", content: stringify(settings) },
      { path: ".timelimit", content: `${seconds}\n` },
      ...files,
    ],
    steps: [
      `The legacy format derives its time limit. "verifyproblem -t ${seconds}" uses this problem's limit instead.`,
      ...(languages ? [`On the judge, allow only the languages that have a grader: ${languages.join(", ")}.`] : []),
    ],
  };
}

export function sizeLimits(problem: PackedProblem): { memory: number; output: number } {
  const usual = problem.tests.reduce((most, { answer }) => Math.max(most, 2 * answer.size), 8 * MB);
  return { memory: memoryMegabytes(problem), output: Math.ceil((problem.limits.outputBytes ?? usual) / MB) };
}

interface CommonFiles {
  files: OutputFile[];
  names: Record<string, string>;
  isCustom: boolean;
  validatorFlags: ReturnType<typeof inputValidators>["flags"];
}

async function commonFiles(
  problem: PackedProblem,
  version: "legacy" | "2025-09",
  services: ExportServices,
): Promise<CommonFiles> {
  requireStandardStreams(problem, "the ICPC format");
  const isLegacy = version === "legacy";
  if (!isLegacy) refuseExtraCredit(problem, "the 2025-09 format");
  const output = outputValidator(problem, "icpc");
  const isCustom = output.files.length > 0;
  const input = inputValidators(problem);
  if (input.files.length === 0)
    services.warn("export-incomplete", "the format demands an input validator, and there is none");
  const flags = { input: input.flags, output: output.flags };
  const testFolders = layOutTests(problem, version, flags);
  const terms = prerequisiteTerms(problem, testFolders);
  const validator = terms.length > 0 ? outputValidator(problem, "icpc", terms) : output;
  const statements = await statementFiles(problem, version, services);
  const files = [
    ...statements.files,
    ...dataFiles(problem, testFolders, version, flags),
    ...input.files,
    ...includeFiles(problem, version, services),
    ...under("attachments", flatAttachments(problem, services)),
    ...(isLegacy ? [] : btFiles(problem, { isCustom, isAdapted: output.isAdapted })),
    ...under(isLegacy ? "output_validators/validator" : "output_validator", validator.files),
    ...submissionFiles(problem, testFolders, { version, scripts: isLegacy }, services),
  ];
  return { files, names: statements.names, isCustom, validatorFlags: input.flags };
}
