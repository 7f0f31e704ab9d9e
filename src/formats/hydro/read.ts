import { posix } from "node:path";
import type { OutputFile } from "../../model/packed.ts";
import type { CheckerChoice, JuryTool, LanguageSettings, Problem } from "../../model/problem.ts";
import type { Extras } from "../extras.ts";
import { asChecker, builtin, standardChecker, toolAt } from "../judges/checkers.ts";
import { readSettings, refuse } from "../judges/settings.ts";
import { statedProblem } from "../judges/stated.ts";
import { languageOfText } from "../judges/statement-language.ts";
import type { PackageFolder } from "../package-folder.ts";
import { statementFile } from "../statements.ts";
import { aboutSchema, configSchema, type HydroConfig, type HydroSource } from "./read-config.ts";
import { readSubtasks } from "./read-subtasks.ts";

const HANDOUTS = "additional_file";
/** Our languages, by Hydro's ids. */
const LANGUAGES: Record<string, string> = {
  c: "c",
  cc: "cpp",
  java: "java",
  py: "python",
  "py.py3": "python",
  "py.pypy3": "pypy",
  js: "javascript",
  go: "go",
  rs: "rust",
  kt: "kotlin",
  "kt.jvm": "kotlin",
  cs: "csharp",
  pas: "pascal",
};

/** Reads a whole problem, or its testdata folder alone. */
export function readHydro(folder: PackageFolder): Problem | undefined {
  const data = folder.find("testdata") ? "testdata/" : "";
  const file = folder.find(`${data}config.yml`)?.path ?? `${data}config.yaml`;
  if (folder.find(`${data}config.ini`) && !folder.find(file))
    return refuse(folder, "this old form", `${data}config.ini`);
  const config = readSettings(folder, file, configSchema);
  const about = readSettings(folder, "problem.yaml", aboutSchema);
  if (!config || !about) return undefined;
  const { type = "default", filename, user_extra_files: joined = [], judge_extra_files: extra = [] } = config;
  if (type !== "default" && type !== "interactive") return refuse(folder, `a problem of type ${type}`, file);
  if (config.multi_pass) refuse(folder, "a problem with multi_pass", file);
  if (joined.length > 0) refuse(folder, "a problem with user_extra_files", file);
  for (const name of extra.filter((name) => !/\.(h|hpp)$/.test(name))) {
    refuse(folder, `a checker that opens ${name} (judge_extra_files)`, file);
  }
  const isInteractive = type === "interactive";
  const checker = isInteractive ? builtin({ by: "tokens" }) : readChecker(folder, config, file);
  if (!checker) return undefined;
  return statedProblem(folder, {
    format: "hydro",
    file,
    title: about.title,
    subtasks: readSubtasks(folder, config, file),
    checker,
    interactor: isInteractive ? readTool(folder, config.interactor, "testlib", file) : undefined,
    io: filename && !isInteractive ? { input: `${filename}.in`, output: `${filename}.out` } : {},
    languages: readRates(config),
    statements: folder.list(".").flatMap((entry) => {
      const [isStatement, language] = /^problem(?:_(\w+))?\.md$/.exec(entry.name) ?? [];
      if (!isStatement) return [];
      const code = language?.replace("_", "-") ?? languageOfText(folder.peek(entry.path));
      return statementFile(folder, entry, "statement", code);
    }),
  });
}

/**
 * A statement refers to files of additional_file/ as file://NAME. Those files go beside the statement. The other files
 * become attachments.
 */
export function hydroExtras(folder: PackageFolder, { statements }: Problem): Extras {
  const texts = statements.map(({ language, path }) => ({ language, text: folder.peek(path) }));
  const handouts = folder.files(HANDOUTS).map(({ path, target }): OutputFile => {
    const name = posix.relative(HANDOUTS, path);
    const isShown = /\.(png|jpe?g|gif|webp|svg)$/i.test(name) && texts.some(({ text }) => text.includes(name));
    return { path: `${isShown ? "statement" : "attachments"}/${name}`, content: { location: target } };
  });
  const pages = new Map(
    texts.map(({ language, text }) => [`statement/${language}.md`, text.replaceAll("file://", "")]),
  );
  return { warnings: [], statementFiles: [...[...pages].map(([path, content]) => ({ path, content })), ...handouts] };
}

function readChecker(folder: PackageFolder, config: HydroConfig, file: string): CheckerChoice | undefined {
  const { checker_type: type = "default", checker } = config;
  if (type === "default" || type === "strict") {
    if (checker) folder.warn("unused-setting", `${checker.file} is not used, since checker_type is ${type}`, { file });
    return builtin({ by: type === "default" ? "lines" : "exact-lines" });
  }
  if (checker && !checker.file.includes(".")) return standardChecker(folder, checker.file, file);
  return asChecker(readTool(folder, checker, type === "kattis" ? "hydro-kattis" : type, file));
}

/** Hydro takes the language from the file's ending, which may name a standard: checker.cc.cc17. */
function readTool(
  folder: PackageFolder,
  source: HydroSource | undefined,
  convention: JuryTool["convention"],
  file: string,
): JuryTool | undefined {
  if (!source) return folder.error("missing-key", "the checker or interactor is not named", { file });
  const tool = toolAt(folder, `${posix.dirname(file)}/${source.file}`, convention, file);
  const id = source.lang === "auto" ? source.file.replace(/^[^.]*\./, "") : source.lang;
  const year = /^cc\.cc(\d\d)/.exec(id)?.[1];
  const stated = year ? { language: "cpp", flags: [`-std=c++${year}`] } : { language: LANGUAGES[id] };
  return tool && { ...tool, program: { ...tool.program, ...stated } };
}

/** Unless told otherwise, Hydro doubles Java's time. */
function readRates({ time_limit_rate: time, memory_limit_rate: memory }: HydroConfig): Problem["languages"] {
  const languages: Record<string, LanguageSettings> = {};
  const rates = { timeFactor: { java: 2, ...time }, memoryFactor: memory ?? {} };
  for (const [factor, byId] of Object.entries(rates)) {
    for (const [id, rate] of Object.entries(byId)) {
      const language = LANGUAGES[id];
      if (language && rate !== 1) languages[language] = { ...languages[language], [factor]: rate };
    }
  }
  return languages;
}
