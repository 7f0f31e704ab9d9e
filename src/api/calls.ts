import type * as Result from "../model/documents.ts";
import type * as Options from "../model/options.ts";
import type { Engine } from "../workflows/engine.ts";
import { checkCallOptions } from "./check-options.ts";
import { documentOf } from "./document.ts";

/** Each resolves to the document that the command prints with `--json`. */
export interface Calls {
  build(options: Options.BuildOptions): Promise<Result.Document<Result.BuildResult>>;
  judge(options: Options.JudgeOptions): Promise<Result.Document<Result.JudgeResult>>;
  stress(options: Options.StressOptions): Promise<Result.Document<Result.StressResult>>;
  audit(options: Options.AuditOptions): Promise<Result.Document<Result.AuditResult>>;
  statement(options: Options.StatementOptions): Promise<Result.Document<Result.StatementResult>>;
  exportPackage(options: Options.ExportOptions): Promise<Result.Document<Result.ExportResult>>;
  importPackage(options: Options.ImportOptions): Promise<Result.Document<Result.ImportResult>>;
}

/** What each document holds where the work could not start. @internal */
export const EMPTY = {
  build: { tests: [], solutions: [] },
  judge: { submissions: [], skipped: [], problems: [] },
  stress: { runs: 0, counterexample: null },
  audit: { mutants: 0, killed: 0, holes: [] },
  statement: { files: [], removed: [] },
  exportPackage: { steps: [] },
  importPackage: {},
};

/** Each workflow is loaded at its first call. @internal */
export function callsOn(engine: Engine): Calls {
  const define =
    <Given extends Options.CallOptions, Own>(
      name: keyof Calls,
      load: () => Promise<(engine: Engine, options: Given) => Promise<Result.Outcome & Partial<Own>>>,
    ) =>
    (options: Given): Promise<Result.Document<Own>> =>
      engine.track(
        documentOf(structuredClone(EMPTY[name]) as Own, options ?? {}, async () => {
          checkCallOptions(name, options ?? {});
          return (await load())(engine, options ?? {});
        }),
      );
  return {
    build: define("build", async () => (await import("../workflows/build/build.ts")).build),
    judge: define("judge", async () => (await import("../workflows/judging/judge.ts")).judge),
    stress: define("stress", async () => (await import("../workflows/stress/stress.ts")).stress),
    audit: define("audit", async () => (await import("../workflows/audit/audit.ts")).audit),
    statement: define("statement", async () => (await import("../workflows/statement.ts")).statement),
    exportPackage: define("exportPackage", async () => (await import("../workflows/export/export.ts")).exportPackage),
    importPackage: define("importPackage", async () => (await import("../workflows/import/import.ts")).importPackage),
  };
}
