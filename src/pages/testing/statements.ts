import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { type RenderedStatement, renderStatement, type ShownSample } from "../statement/render.ts";

export const SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>';

export interface RenderSetup {
  /** By path from the package; one that starts with "../" lies outside it. */
  files?: Record<string, string | Buffer>;
  problem?: Partial<Problem>;
  file?: Partial<StatementFile>;
  samples?: ShownSample[];
  prepare?(root: string): void;
}

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ojpack-pages-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Renders `source` as the statement of a new package. */
export function render(
  source: string | Buffer,
  setting: RenderSetup = {},
): RenderedStatement & { root: string; problem: Problem; file: StatementFile } {
  const root = join(scratchFolder(), "my 题目");
  const path = "statement/en.md";
  for (const [name, content] of Object.entries({ [path]: source, ...setting.files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  setting.prepare?.(root);
  const problem = {
    format: "ojpack",
    policy: { writable: true, strict: true, foreignPrograms: false, prefersPyPy: false },
    root,
    names: { en: "Sums", zh: "求和" },
    limits: { timeMs: 1500, memoryKiB: 65536 },
    constants: { max_n: 200000, k: 10, mod: 1000000007 },
    groups: [],
    plan: [],
    scoring: { kind: "pass-fail" },
    io: {},
    languages: {},
    ...setting.problem,
  } as Problem;
  const file = { kind: "statement", language: "en", format: "markdown", path, location: join(root, path) } as const;
  return { root, problem, file, ...renderStatement(problem, { ...file, ...setting.file }, setting.samples ?? []) };
}
