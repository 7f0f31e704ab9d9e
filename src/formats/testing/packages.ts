import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { Problem, Reading } from "../../model/problem.ts";
import { readPackage } from "../read.ts";

export type FixtureFiles = Record<string, string | Buffer | { link: string }>;

/** Writes files into a fresh folder, whose parent is fresh too, so that "../x" can stand for a file outside. */
export function writePackage(files: FixtureFiles): string {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ojpack-formats-")));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const root = join(scratch, "my 题目");
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, join(root, path));
    else writeFileSync(join(root, path), content);
  }
  return root;
}

/** Diagnostics as "code file:line message". */
export function described({ diagnostics }: Reading): string[] {
  return diagnostics.map(
    ({ code, file, line, message }) => `${code} ${file ?? ""}${line ? `:${line}` : ""} ${message}`,
  );
}

/** Reads a package that must give no diagnostic. */
export async function problemOf(files: FixtureFiles): Promise<Problem> {
  const reading = await readPackage(writePackage(files), { startProcesses: false });
  expect(described(reading)).toEqual([]);
  return reading.problem as Problem;
}

/** Reads a package that must be refused, and gives the reasons. */
export async function faultsOf(files: FixtureFiles): Promise<string[]> {
  const reading = await readPackage(writePackage(files));
  expect(reading.problem).toBeUndefined();
  return described(reading);
}
