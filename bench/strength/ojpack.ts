import { join, relative, resolve } from "node:path";
import type { Document, JudgeResult } from "../../src/model/documents.ts";
import type { Judgement } from "../../src/model/judgement.ts";
import { run } from "../process.ts";
import type { Problem } from "./problems.ts";

/** Runs a command in a package. */
export async function ojpack<Result>({ options }: Problem, cwd: string, args: string[]): Promise<Document<Result>> {
  const { stdout } = await run([process.execPath, options.ojpack, ...args, "--json"], { cwd, statuses: [0, 1, 2] });
  return JSON.parse(stdout);
}

export function errorsOf({ diagnostics }: Document): string[] {
  return diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ file, message }) => (file ? `${file}: ${message}` : message));
}

export function succeeded<T extends Document>(document: T): T {
  if (!document.ok) throw new Error(errorsOf(document).join("; "));
  return document;
}

/** Judges some of a package's own solutions, each up to its first failing test. Paths start at the package. */
export async function judge(problem: Problem, root: string, paths: string[]): Promise<Judgement[]> {
  if (paths.length === 0) return [];
  const document = await ojpack<JudgeResult>(problem, root, ["judge", ...paths.map((path) => join(root, path))]);
  if (document.problems.length === 0) succeeded(document);
  for (const { path, tests, limits } of document.submissions) {
    if (tests.some(({ verdict, cpuMs }) => verdict === "TLE" && cpuMs < limits.timeMs)) {
      throw new Error(`${path} ran out of wall-clock time only; the machine is too busy to measure on`);
    }
  }
  return document.submissions.map((judged) => ({ ...judged, path: relative(root, resolve(root, judged.path)) }));
}
