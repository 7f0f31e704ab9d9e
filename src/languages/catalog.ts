import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Problem, Program } from "../model/problem.ts";
import type { Language } from "./language.ts";
import { endingOf, hasEnding, isInside, listFiles, lookUp, readProgramFile } from "./program-files.ts";
import { Rejection } from "./rejection.ts";
import { c, cpp } from "./rows/c.ts";
import { csharp } from "./rows/csharp.ts";
import { customLanguage } from "./rows/custom.ts";
import { go } from "./rows/go.ts";
import { java } from "./rows/java.ts";
import { javascript, typescript } from "./rows/javascript.ts";
import { kotlin } from "./rows/kotlin.ts";
import { pascal } from "./rows/pascal.ts";
import { pypy, python } from "./rows/python.ts";
import { python2 } from "./rows/python2.ts";
import { rust } from "./rows/rust.ts";
import { scripts } from "./rows/scripts.ts";

/** In a folder of mixed files the earlier row wins a tie. */
export const LANGUAGES: readonly Language[] = [
  cpp,
  c,
  java,
  rust,
  go,
  typescript,
  javascript,
  python,
  pypy,
  kotlin,
  csharp,
  pascal,
];

/** Languages that are not in that list. Their files are reported by language, and not skipped as stray files. */
const OTHER_ENDINGS: Record<string, string> = {
  ".adb": "ada",
  ".cob": "cobol",
  ".ctd": "checktestdata",
  ".dart": "dart",
  ".erl": "erlang",
  ".f90": "fortran",
  ".fs": "fsharp",
  ".hs": "haskell",
  ".jl": "julia",
  ".lisp": "lisp",
  ".lua": "lua",
  ".ml": "ocaml",
  ".nim": "nim",
  ".php": "php",
  ".pl": "perl",
  ".py2": "python2",
  ".rb": "ruby",
  ".scala": "scala",
  ".swift": "swift",
  ".vb": "visualbasic",
  ".viva": "viva",
  ".zig": "zig",
};

/** By ending in any letter case, or by a folder's files. Undefined for a stray file. */
export function languageOf(program: Program, languages: Problem["languages"]): string | undefined {
  if (program.language) return program.language;
  if (!lookUp(program.location)?.isDirectory()) return languageOfFile(program.location, languages);
  const found = folderFiles(program.location).flatMap((name) => languageOfFile(name, languages) ?? []);
  const count = (id: string): number => found.filter((other) => other === id).length;
  const ranked = [...Object.keys(languages), ...LANGUAGES.map(({ id }) => id)].filter(count);
  const commonest = ranked.sort((a, b) => count(b) - count(a))[0] ?? found[0];
  // C files can join a C++ program and JavaScript a TypeScript one, but not the other way round.
  if (commonest === "c" && count("cpp")) return "cpp";
  if (commonest === "javascript" && count("typescript")) return "typescript";
  return commonest ?? (hasScripts(program) ? scripts.id : undefined);
}

/** Whether it is an ICPC folder with a `build` or `run` script. A binary file with such a name does not count. */
export function hasScripts({ location }: Program): boolean {
  const isScript = (file: string): boolean =>
    lookUp(file)?.isFile() === true && !readProgramFile(file, file).includes(0);
  return ["build", "run"].some((name) => unlessRejected(() => isScript(join(location, name)), false));
}

/** Undefined for a language that neither we nor the package define. */
export function findLanguage(id: string, languages: Problem["languages"]): Language | undefined {
  const settings = languages[id];
  const row =
    id === "python" && settings?.command === "pypy3" ? pypy : [...LANGUAGES, python2].find((row) => row.id === id);
  const endings = [...new Set([...(row?.endings ?? []), ...(settings?.extensions ?? []).map(normalEnding)])];
  if (settings?.run || settings?.compile) return customLanguage(id, endings, settings);
  return row && { ...row, endings };
}

/** By the name alone. */
export function languageOfFile(name: string, languages: Problem["languages"]): string | undefined {
  const ending = endingOf(name);
  if (name.endsWith(".d.ts")) return undefined;
  const declared = Object.keys(languages).find((id) =>
    hasEnding(name, languages[id]?.extensions?.map(normalEnding) ?? []),
  );
  return declared ?? LANGUAGES.find(({ endings }) => endings.includes(ending))?.id ?? OTHER_ENDINGS[ending];
}

/** ".C" keeps its letter case, because it means C++ while ".c" means C. */
function normalEnding(ending: string): string {
  const dotted = ending.replace(/^\.?/, ".");
  return dotted === ".C" ? dotted : dotted.toLowerCase();
}

function folderFiles(folder: string): string[] {
  const own = realpathSync.native(folder);
  return unlessRejected(() => listFiles(folder, (real) => isInside(real, own) || lookUp(real)?.isFile() === true), []);
}

/** Looking at a program must not fail: only compiling it may. */
function unlessRejected<Result>(look: () => Result, otherwise: Result): Result {
  try {
    return look();
  } catch (cause) {
    if (cause instanceof Rejection) return otherwise;
    throw cause;
  }
}
