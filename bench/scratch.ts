import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stopAll } from "./process.ts";

/** A folder that goes, with every command that still runs, when the benchmark ends. `keep` names one that stays. */
export function openScratch(keep: string | undefined): string {
  const scratch = keep ?? mkdtempSync(join(tmpdir(), "ojpack-bench-"));
  mkdirSync(scratch, { recursive: true });
  process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));
  process.on("exit", () => {
    stopAll();
    if (!keep) rmSync(scratch, { recursive: true, maxRetries: 3 });
  });
  return scratch;
}
