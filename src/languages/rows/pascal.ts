import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { CompileJob, Language, Product } from "../language.ts";
import { type AskToolchain, firstLine, type Installation, installedFiles, stamp } from "../toolchains.ts";

const SETTINGS = "/etc/fpc.cfg";

export const pascal: Language = {
  id: "pascal",
  name: "Pascal",
  endings: [".pas", ".dpr"],
  toolchain: { commands: ["fpc"], hint: "Install Free Pascal (Debian, Ubuntu: apt install fp-compiler).", inspect },
  trivial: "begin end.\n",
  takesAnyBytes: true,
  build,
  launch: ({ folder, entry }) => ({ argv: [join(folder, entry)], read: [folder] }),
  standalone: true,
  outOfMemory: /^(Runtime error 203\b|EOutOfMemory)/m,
};

/** `fpc` only starts the real compiler. */
async function inspect(_: string, ask: AskToolchain): Promise<Installation> {
  const [compiler = "", version] = (await Promise.all([ask("-PB"), ask("-iV")])).map(firstLine);
  const path = realpathSync.native(compiler);
  const settings = stamp(SETTINGS) ? [realpathSync.native(SETTINGS)] : [];
  return { path, version: `Free Pascal ${version}`, read: [...installedFiles(path), ...settings], parts: settings };
}

async function build({ workspace, toolchain, entry, flags, role }: CompileJob): Promise<Product> {
  const options = ["-O2", "-XS", "-l-", "-v0e", ...(role === "tool" ? [] : ["-dONLINE_JUDGE"]), ...flags];
  await workspace.run([toolchain.path, ...options, "-FU..", "-o../output/program", `./${entry}`]);
  return { entry: "program" };
}
