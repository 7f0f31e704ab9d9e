import { join } from "node:path";
import type { CompileJob, Language, Product } from "../language.ts";
import { type AskToolchain, type Installation, installedFiles } from "../toolchains.ts";
import { python } from "./python.ts";

const CHECK_SYNTAX = "import sys\nfor name in sys.argv[1:]: compile(open(name).read() + '\\n', name, 'exec')";

/** For old packages, which run as they are, with the interpreter's own recursion limit. */
export const python2: Language = {
  id: "python2",
  name: "Python 2",
  endings: [".py2", ".py"],
  toolchain: {
    commands: ["pypy2", "python2", "python2.7"],
    hint: "Install PyPy 2 or Python 2.7, as pypy2 or python2.",
    inspect,
  },
  trivial: python.trivial,
  references: python.references,
  namesRuntime: true,
  takesAnyBytes: true,
  build,
  launch: ({ folder, entry, toolchain }) => ({
    argv: [toolchain.path, "-B", "-s", join(folder, entry)],
    read: [folder, ...toolchain.read],
  }),
  outOfMemory: python.outOfMemory,
};

async function inspect(_: string, ask: AskToolchain): Promise<Installation> {
  const question = "import os, sys; print(sys.version.split()[0]); print(os.path.realpath(sys.executable))";
  const [version = "", path = ""] = (await ask("-E", "-c", question)).trim().split("\n");
  return { path, version: `Python ${version}`, read: installedFiles(path) };
}

async function build({ workspace, toolchain, files, units, entry }: CompileJob): Promise<Product> {
  await workspace.run([toolchain.path, "-B", "-s", "-c", CHECK_SYNTAX, ...units]);
  workspace.write(workspace.output, files);
  return { entry };
}
