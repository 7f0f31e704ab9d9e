import { isClutter } from "../../model/file-kinds.ts";
import type { Problem } from "../../model/problem.ts";
import type { Entry, PackageFolder } from "../package-folder.ts";
import { codeOf, type Syntax, syntaxOf } from "../source-code.ts";
import type { IcpcPackage } from "./config.ts";
import { languageId } from "./programs.ts";

/** How code starts a process. In C, a name after a type is being declared, and one after an object is a method. */
const PROCESS_STARTS: Record<Syntax, RegExp> = {
  c: /(?<![\w.]|-> ?|\w(?<!\bstd)::|\w(?<!\b(?:return|else|do)|# ?define \w+(?:\(\))?) )(?:v?fork ?\( ?\)|(?:popen|posix_spawnp?|system) ?\()/,
  python:
    /\bos\.(?:fork|popen|system|posix_spawn)\b|\bfrom os import .{0,200}\bfork\b|\b(?:import|from) (?:[\w. ]{1,80}, ?){0,20}(?:subprocess|multiprocessing)\b/,
  java: /\bProcessBuilder ?\(|\bgetRuntime\(\)\s*\.exec\b/,
  javascript: /(?<![\w.]|function )(?:(?:child_process|cp)\.)?(?:fork|spawn|spawnSync|execSync|execFileSync) ?\(/,
  go: /\bexec\.Command\b|\bsyscall\.ForkExec\b|\bos\.StartProcess\b/,
  rust: /\bprocess::(?:\{[^}]{0,200})?\bCommand\b|\blibc::fork\b/,
};

/** The format does not say whether a solution may start processes. It may where the included code does so. */
export function readIncludes({ folder, settings }: IcpcPackage): Pick<Problem, "solutionIncludes" | "needsGrader"> {
  const languages = folder.list("include", (name) => !isClutter(name)).filter(({ name }) => !isClutter(name));
  const includes = languages.flatMap(({ name, path, target }) => {
    const files = folder.files(path, (file) => !isClutter(file));
    if (files.every((file) => isClutter(file.name))) return [];
    const starter = files.find((file) => startsProcesses(folder, file));
    if (starter) {
      const message = `its code starts a process, so solutions that include ${path}/ may start processes`;
      folder.warn("assumed-processes", message, { file: starter.path });
    }
    return [[languageId(name), { location: target, startsProcesses: starter !== undefined }]];
  });
  const solutionIncludes = Object.fromEntries(includes);
  const allowed = [settings.languages ?? "all"].flat().flatMap((codes) => String(codes).trim().split(/\s+/));
  const needsGrader = allowed.length > 0 && allowed.every((code) => Object.hasOwn(solutionIncludes, languageId(code)));
  return { solutionIncludes, ...(needsGrader && { needsGrader }) };
}

function startsProcesses(folder: PackageFolder, { name, path }: Entry): boolean {
  const syntax = syntaxOf(name);
  return syntax !== undefined && PROCESS_STARTS[syntax].test(codeOf(folder.peek(path), syntax));
}
