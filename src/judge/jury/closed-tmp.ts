import { readFileSync, statSync } from "node:fs";
import type { Executable } from "../../languages/executable.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";

const TMP_PATH = /(?<![\w.})/])\/tmp\b/;
/** A larger file is data. */
const MAX_SOURCE_BYTES = 2 ** 20;
const MESSAGE =
  "names /tmp, but cannot write there, so its results may be wrong. A private /tmp needs user namespaces, " +
  "which this machine does not allow. Allow them, or make the program use $TMPDIR";

/** Warns of a jury's program that seems to need /tmp, on a machine that gives it none. */
export async function warnOfClosedTmp(
  sandbox: Sandbox,
  { isModule, sourceFiles }: Executable,
  file: string,
): Promise<Diagnostic | undefined> {
  const isAffected = !isModule && sourceFiles.some(namesTmp) && (await sandbox.isTmpClosed());
  return isAffected ? warning("tmp-closed", MESSAGE, { file }) : undefined;
}

function namesTmp(location: string): boolean {
  const found = statSync(location, { throwIfNoEntry: false });
  return !!found?.isFile() && found.size <= MAX_SOURCE_BYTES && TMP_PATH.test(readFileSync(location, "latin1"));
}
