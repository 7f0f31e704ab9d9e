import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { compileRunner } from "../compile-runner.ts";

/** Vitest's global set-up: compiles the runner and the C test programs once, for all test files. */
export default async function setup() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ojpack-programs-")));
  chmodSync(folder, 0o755);
  const compile = (name: string, ...flags: string[]) =>
    execa("cc", ["-w", fileURLToPath(new URL(`${name}.c`, import.meta.url)), "-o", join(folder, name), ...flags]);
  await Promise.all([
    compileRunner((_, make) => make(folder).then(() => folder)),
    compile("acts", "-pthread"),
    compile("attempts"),
    compile("machine", "-shared", "-fPIC", "-ldl"),
  ]);
  process.env.OJPACK_TEST_PROGRAMS = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
