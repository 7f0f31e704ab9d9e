import { posix } from "node:path";
import { quote } from "shlex";
import { type OutputFile, type PackedProgram, Unsupported } from "../../model/packed.ts";
import { inlineHeaders } from "./inline.ts";
import { plainName } from "./naming.ts";

const SCRIPT = /^(build|run)$/;

/** A program in a folder with `build` and `run` scripts. */
export interface Scripted {
  /** The entry first. */
  files: OutputFile[];
  /** Shell lines, run in the folder. */
  build: string[];
  /** "./NAME" is a file of the folder. */
  command: string[];
}

/** Builds the program as ojpack does. A single source file, and any binary, is named after `role`. */
export function scripted(program: PackedProgram, role: string): Scripted {
  const { language, flags, units, entry } = program;
  const ending = posix.extname(entry);
  const keepsName = language === "java" || language === "scripts" || units.length > 1;
  const rename = (path: string): string =>
    path === entry && !keepsName ? posix.join(posix.dirname(path), role + ending) : path;
  const paths = [...new Set([entry, ...program.files.keys()])];
  const files = paths.map((path) => ({ path: rename(path), content: program.files.get(path) as Buffer }));
  const sources = units.map((unit) => `./${rename(unit)}`);
  const start = `./${rename(entry)}`;
  const compiled = (line: string[], all = files): Scripted => ({
    files: all,
    build: [shellLine(line)],
    command: [`./${role}`],
  });
  switch (language) {
    case "c":
    case "cpp": {
      const flat = [...new Set([entry, ...units])].map((unit) => ({
        path: units.length > 1 ? plainName(unit) : `${role}.${language}`,
        content: inlineHeaders(program, unit),
      }));
      const compiler = language === "c" ? ["gcc", "-std=gnu17"] : ["g++", "-std=gnu++20"];
      return compiled([...compiler, "-O2", "-o", role, ...flat.map(({ path }) => path), ...flags, "-lm"], flat);
    }
    case "rust":
      return compiled(["rustc", "-O", "--edition=2021", ...flags, "-o", role, start]);
    case "go":
      return compiled(["go", "build", ...flags, "-o", role, ...sources]);
    case "pascal":
      return compiled(["fpc", "-O2", ...flags, `-o./${role}`, start]);
    case "java": {
      const compile = shellLine(["javac", "-encoding", "UTF-8", ...flags, "-d", ".", ...sources]);
      return { files, build: [compile], command: ["java", "-Xss64m", "-cp", "./", javaClass(program)] };
    }
    case "python":
    case "pypy":
      return { files, build: [], command: [language === "pypy" ? "pypy3" : "python3", start] };
    case "javascript":
      return { files, build: [], command: ["node", start] };
    case "scripts": {
      const inner = files.map((file) => ({ ...file, executable: SCRIPT.test(file.path) }));
      const build = program.files.has("build") ? [`(cd ${role} && ./build)`] : [];
      return { files: under(role, inner), build, command: [`./${role}/run`] };
    }
    default:
      throw new Unsupported("export-language", `there is no known way to run ${language} on a judge`, {
        file: program.path,
      });
  }
}

export function buildScript(lines: string[]): OutputFile {
  return script("build", ["set -e", 'cd "$(dirname "$0")"', ...lines]);
}

export function script(path: string, lines: string[]): OutputFile {
  return { path, content: ["#!/bin/sh", ...lines, ""].join("\n"), executable: true };
}

/** For a script in the program's folder, which a judge may call from anywhere. */
export function commandLine(command: string[]): string {
  return command
    .map((word) => (word.startsWith("./") ? `"$(dirname "$0")"${quote(word.slice(1))}` : quote(word)))
    .join(" ");
}

export function shellLine(words: string[]): string {
  return words.map(quote).join(" ");
}

/** The class whose `main` starts a Java program, with its package. */
export function javaClass({ files, entry }: Pick<PackedProgram, "files" | "entry">): string {
  const text = String(files.get(entry)).replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
  const before = text.split(/\bvoid\s+main\s*\(/)[0] ?? "";
  const declared =
    /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(text) ?? [...before.matchAll(/^(?:final\s+)?class\s+(\w+)/gm)].at(-1);
  return [/^\s*package\s+([\w.]+)/m.exec(text)?.[1], declared?.[1] ?? posix.parse(entry).name]
    .filter(Boolean)
    .join(".");
}

export function under(folder: string, files: OutputFile[]): OutputFile[] {
  return files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}

/** A program's files, with its `build` and `run` scripts marked as executable. */
export function programFiles({ files }: PackedProgram): OutputFile[] {
  return [...files].map(([path, content]) => ({ path, content, executable: SCRIPT.test(path) }));
}
