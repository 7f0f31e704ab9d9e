// The scratch packages that are made from a real one.
import { cpSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { type Document, parseDocument } from "yaml";
import { findCommand } from "../../src/languages/toolchains.ts";
import { ojpack, succeeded } from "./ojpack.ts";
import { filesOf, type Problem } from "./problems.ts";

export const GRAMMAR = "validators/input.ts";

const PUBLIC = [
  ...["problem.yaml", "domjudge-problem.ini", ".timelimit", "data/sample/**"],
  ...["output_validator{,s}/**", "{problem_,}statement/problem*.{tex,md}"],
];

/** A native package of the samples, the statement, the checker, the reference and the grammar. */
export async function blindPackage(problem: Problem, name: string, reference: string): Promise<string> {
  const source = copyOf(problem, "public", [...PUBLIC, reference]);
  const root = emptied(problem, name);
  succeeded(await ojpack(problem, source, ["import", source, root]));
  cpSync(problem.grammar, join(root, GRAMMAR));
  // As in the real package, or `stress` would find time-outs that are CPython's.
  if (findCommand("pypy3")) editSettings(root, (yaml) => yaml.setIn(["languages", "python", "command"], "pypy3"));
  return root;
}

export function editSettings(root: string, edit: (yaml: Document) => void): void {
  const location = join(root, "problem.yaml");
  const yaml = parseDocument(readFileSync(location, "utf8"));
  edit(yaml);
  writeFileSync(location, String(yaml));
}

/** The real package, with the secret tests of a built native package in place of its own. */
export function trialPackage(problem: Problem, native: string, { validators = false } = {}): string {
  const root = copyOf(problem, "trial", [...PUBLIC, "submissions/**", ...(validators ? ["input_*validators/**"] : [])]);
  for (const file of globSync("tests/secret/*", { cwd: native, absolute: true })) {
    linkSync(file, join(root, "data/secret", basename(file).replace(/\.out$/, ".ans")));
  }
  return root;
}

/** The real package's tests, with the grammar as their only validator. */
export function grammarPackage(problem: Problem, reference: string): string {
  const root = copyOf(problem, "grammar", [...PUBLIC, "data/secret/**", reference]);
  cpSync(problem.grammar, join(root, "input_validators/input.ts"));
  return root;
}

function copyOf(problem: Problem, name: string, globs: string[]): string {
  const root = emptied(problem, name);
  mkdirSync(join(root, "data/secret"), { recursive: true });
  for (const path of globs.flatMap((glob) => filesOf(problem, glob))) {
    cpSync(join(problem.root, path), join(root, path), { dereference: true });
  }
  return root;
}

function emptied({ scratch }: Problem, name: string): string {
  rmSync(join(scratch, name), { recursive: true, force: true });
  return join(scratch, name);
}
