import {
  type OutputFile,
  type PackedProblem,
  type PackedTest,
  type PackedTool,
  Unsupported,
} from "../../model/packed.ts";
import type { Comparison } from "../../model/problem.ts";
import { type AdapterSpec, adapterSource, type Term, wrapped } from "../writing/adapter/adapter.ts";
import { isOneUnit, selfContained } from "../writing/inline.ts";
import { plainName, stemName, UniqueNames } from "../writing/naming.ts";
import { buildScript, commandLine, programFiles, script, scripted, shellLine, under } from "../writing/scripts.ts";
import { ceilings } from "../writing/terms.ts";

type Validated = Pick<PackedTest, "constants" | "validatorArgs"> & { group?: string };

export interface OutputValidator {
  /** Empty if the judge's own comparison is enough. */
  files: OutputFile[];
  flags(test: PackedTest): string[];
  isAdapted: boolean;
}

/** On DOMjudge, even a program of the format's own convention gets the adapter, which holds its arguments and score. */
export function outputValidator(problem: PackedProblem, judge: "icpc" | "domjudge", terms?: Term[]): OutputValidator {
  const { comparison, checker, interactor, tests, mayScore } = problem;
  if (comparison && !interactor) {
    // Judges differ from ojpack, and from each other, in what counts as a number and in an error equal to the
    // tolerance.
    const isUsual = comparison.by === "tokens" && (comparison.absolute ?? comparison.relative) === undefined;
    // A comparison that varies by test comes only from an ICPC package, and only the judge's own comparison takes
    // flags.
    if (isUsual || tests.some((test) => test.comparison)) {
      return { files: [], flags: (test) => defaultFlags(test.comparison ?? comparison), isAdapted: false };
    }
    const content = adapterSource({ judge, comparison });
    return { files: [{ path: "compare.cpp", content }], flags: () => [], isAdapted: true };
  }
  const tool = (interactor ?? checker) as PackedTool;
  const isAlone = !(interactor && checker);
  if (isAlone && tool.convention === "icpc" && !mayScore && judge === "icpc") {
    return {
      files: asItIs(tool, "validator"),
      flags: (test) => [...tool.args, ...(test.checkerArgs ?? [])],
      isAdapted: false,
    };
  }
  const role = interactor ? "interactor" : "checker";
  const spec: AdapterSpec = { judge, comparison, terms, ceilings: ceilings(problem), passes: passesOf(problem) };
  // A program written for this format is compiled apart, so that its names cannot clash with the adapter's headers.
  const files =
    isAlone && tool.convention === "testlib" && isPlainCpp(tool)
      ? adaptInPlace(spec, tool, role)
      : adaptByScripts(spec, problem);
  return { files, flags: (test) => test.checkerArgs ?? [], isAdapted: true };
}

function passesOf({ passes, interactor, checker }: PackedProblem): AdapterSpec["passes"] {
  const tool = interactor ?? checker;
  if (!passes || !tool) return undefined;
  if (tool.isFirstPassOnly) {
    const cause = "it takes part in the first pass only, and in this format every pass is interactive or none is";
    throw new Unsupported("unsupported", cause, { file: tool.path });
  }
  return { count: passes, byOutput: tool.convention === "testlib" && !tool.isModule };
}

function defaultFlags(comparison: Comparison): string[] {
  const { ignoreCase, exactSpace, absolute, relative } = comparison.by === "tokens" ? comparison : {};
  return [
    ...(ignoreCase ? [] : ["case_sensitive"]),
    ...(exactSpace ? ["space_change_sensitive"] : []),
    ...(absolute === undefined ? [] : ["float_absolute_tolerance", String(absolute)]),
    ...(relative === undefined ? [] : ["float_relative_tolerance", String(relative)]),
  ];
}

function isPlainCpp(tool: PackedTool): boolean {
  return tool.language === "cpp" && isOneUnit(tool) && tool.flags.length === 0;
}

function adaptInPlace(spec: AdapterSpec, tool: PackedTool, role: string): OutputFile[] {
  const adapter = adapterSource({ ...spec, [role]: wrapped(tool, [""]) });
  return [{ path: `${role}.cpp`, content: Buffer.concat([Buffer.from(adapter), selfContained(tool)]) }];
}

function adaptByScripts(spec: AdapterSpec, problem: PackedProblem): OutputFile[] {
  const all = new Map<string, OutputFile>();
  const lines: string[] = [];
  for (const role of ["interactor", "checker"] as const) {
    const tool = problem[role];
    if (!tool) continue;
    const { files, build, command } = scripted(tool, role);
    spec[role] = { ...wrapped(tool, command), flags: tool.flags, files: files.map(({ path }) => path) };
    lines.push(...build);
    for (const file of files) {
      if (String(all.get(file.path)?.content ?? file.content) !== String(file.content)) {
        throw new Unsupported("export-checker", `it and the interactor each have a ${file.path}; rename one`, {
          file: tool.path,
        });
      }
      all.set(file.path, file);
    }
  }
  const adapter = { path: "adapter.cpp", content: adapterSource(spec) };
  const { files, moves } =
    spec.judge === "domjudge" ? flattened([...all.values()]) : { files: all.values(), moves: [] };
  return [adapter, ...files, buildScript([...moves, ...lines, "g++ -std=c++11 -O2 -o run adapter.cpp"])];
}

/** DOMjudge puts all of a validator's files into one folder, so `build` moves them back into their subfolders. */
function flattened(given: OutputFile[]): { files: OutputFile[]; moves: string[] } {
  const moves: string[] = [];
  const files = given.map((file, index) => {
    if (!file.path.includes("/")) return file;
    const path = `nested${index}-${plainName(file.path)}`;
    moves.push(shellLine(["install", "-D", "-m", file.executable ? "755" : "644", path, `./${file.path}`]));
    return { ...file, path };
  });
  return { files, moves };
}

/** The files of a program that already follows the ICPC convention. */
function asItIs(tool: PackedTool, role: string): OutputFile[] {
  if (isPlainCpp(tool)) return [{ path: `${role}.cpp`, content: selfContained(tool) }];
  if (tool.language === "scripts") return programFiles(tool);
  const { files, build, command } = scripted(tool, role);
  return [...files, buildScript(build), script("run", [`exec ${commandLine(command)} "$@"`])];
}

/**
 * input_validators/. The legacy format gives all validators the same flags, so where their arguments or constants
 * vary, a test passes only `--group NAME`, and each `run` script knows what that stands for.
 */
export function inputValidators(problem: PackedProblem): { files: OutputFile[]; flags(item: Validated): string[] } {
  const { validators, tests, invalidExamples } = problem;
  const argsOf = ({ path, args, isModule }: PackedTool, { group, constants, validatorArgs }: Validated): string[] => {
    if (!isModule) return [...args, ...(validatorArgs?.["*"] ?? []), ...(validatorArgs?.[path] ?? [])];
    const isOwn = Object.entries(constants).some(([name, value]) => problem.constants[name] !== value);
    return isOwn && group ? ["--group", group] : [];
  };
  const keyOf = (item: Validated): string => JSON.stringify(validators.map((tool) => argsOf(tool, item)));
  const labels = new UniqueNames();
  const variants = new Map<string, { label: string; item: Validated }>();
  for (const item of [...tests, ...invalidExamples]) {
    const key = keyOf(item);
    if (!variants.has(key)) variants.set(key, { label: labels.claim(plainName(item.group ?? "any")), item });
  }
  const varies = variants.size > 1;
  const folders = new UniqueNames();
  const files = validators.flatMap((tool) => {
    const folder = `input_validators/${folders.claim(stemName(tool.path))}`;
    if (tool.language === "checktestdata")
      return [{ path: `${folder}.ctd`, content: tool.files.get(tool.entry) as Buffer }];
    const choices = [...variants.values()].map(({ label, item }) => ({ label, args: shellLine(argsOf(tool, item)) }));
    if (tool.convention === "icpc" && choices.every(({ args }) => !args) && !varies)
      return under(folder, asItIs(tool, "validator"));
    const { files, build, command } = scripted(tool, "validator");
    const choose = varies
      ? ['case "$2" in', ...choices.map(({ label, args }) => `  ${label}) set -- ${args} ;;`), "  *) set -- ;;", "esac"]
      : [`set -- ${choices[0]?.args}`.trim()];
    const valid = tool.convention === "icpc" ? "42" : "0 | 42";
    const run = [...choose, `${commandLine(command)} "$@"`, `case $? in ${valid}) exit 42 ;; *) exit 43 ;; esac`];
    return under(folder, [...files, buildScript(build), script("run", run)]);
  });
  return { files, flags: (item) => (varies ? ["--group", variants.get(keyOf(item))?.label ?? ""] : []) };
}
