import { existsSync } from "node:fs";
import { join } from "node:path";
import type { LanguageSettings } from "../../model/problem.ts";
import type { Language } from "../language.ts";
import { Rejection } from "../rejection.ts";
import { findCommand, grantedFiles, type Installation, Unavailable } from "../toolchains.ts";

const BINARY = "program";

/** A language that the package defines by its commands. They run only to compile and to start, and always confined. */
export function customLanguage(id: string, endings: string[], settings: LanguageSettings): Language {
  const { compile = [], run = ["{binary}"] } = settings;
  const [compiler, interpreter] = [compile[0], run[0]].map((name) => (name?.includes("{") ? undefined : name));
  return {
    id,
    name: id,
    endings,
    toolchain: {
      commands: [compiler ?? interpreter ?? "/bin/sh"],
      hint: `The package's "languages" setting names it.`,
      inspect: async (path) => locate(path, compiler, interpreter),
      variant: [compile, run],
    },
    takesAnyBytes: true,
    async build({ workspace, toolchain, files, units, entry, flags }) {
      workspace.write(workspace.output, files);
      if (compile.length > 0) {
        const words = compile.flatMap((word) => (word === "{source}" ? units.map((unit) => `./${unit}`) : word));
        const argv = fill(words, compiler && toolchain.path, `./${entry}`, join(workspace.output, BINARY));
        await workspace.run([...argv, ...flags], { cwd: workspace.output });
      }
      if (run[0]?.endsWith("{binary}") && !existsSync(join(workspace.output, BINARY))) {
        throw new Rejection(`The compile command of ${id} wrote no {binary}.`);
      }
      return { entry };
    },
    launch: ({ folder, entry, toolchain: { facts = {} } }) => ({
      argv: fill(run, facts.interpreter, join(folder, entry), join(folder, BINARY)),
      read: [folder, ...(facts.read?.split("\0") ?? [])],
    }),
  };
}

/**
 * Each command may read only its own files. Otherwise a package could name `cat` as one command and any file as the
 * other, and so print that file.
 */
function locate(path: string, compiler?: string, interpreter?: string): Installation {
  const installation = { path, version: "", read: compiler ? grantedFiles(compiler, path) : [] };
  if (!interpreter) return installation;
  const found = findCommand(interpreter);
  if (!found) throw new Unavailable(`${interpreter} was not found`);
  const facts = { interpreter: found, read: grantedFiles(interpreter, found).join("\0") };
  return { ...installation, parts: [found], facts };
}

function fill(words: string[], command: string | undefined, source: string, binary: string): string[] {
  const filled = words.map((word) =>
    word.replace(/(?:^\.\/)?\{(source|binary)\}/g, (_, name) => (name === "source" ? source : binary)),
  );
  return command ? filled.with(0, command) : filled;
}
