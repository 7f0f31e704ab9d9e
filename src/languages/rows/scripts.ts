import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { CompileJob, Language, Product } from "../language.ts";
import { Rejection } from "../rejection.ts";

const PATH = "/usr/local/bin:/usr/bin:/bin";

/** An ICPC tool folder that brings a `build` script, a `run` script or both. */
export const scripts: Language = {
  id: "scripts",
  name: "A build or run script",
  endings: [],
  headerEndings: [".h", ".hpp"],
  toolchain: {
    commands: ["/bin/sh"],
    hint: "Install a POSIX shell.",
    inspect: async (path) => ({ path, version: "", read: [] }),
  },
  takesAnyBytes: true,
  build,
  // The shell runs a script without a #! line itself, where the kernel would refuse it.
  launch: ({ folder, entry, toolchain }) => ({
    argv: [toolchain.path, "-c", 'exec "$0" "$@"', join(folder, entry)],
    env: { PATH },
    read: [folder],
  }),
};

async function build({ workspace, toolchain, files, entry: home }: CompileJob): Promise<Product> {
  const isScript = (name: string, bytes: Buffer): boolean => /^(build|run)$/.test(basename(name)) && !bytes.includes(0);
  const cleaned = [...files].map(([name, bytes]) => {
    return [name, isScript(name, bytes) ? String(bytes).replace(/^\uFEFF|\r(?=\n)/g, "") : bytes] as const;
  });
  workspace.write(workspace.output, cleaned);
  const cwd = join(workspace.output, home);
  if (files.has(join(home, "build")))
    await workspace.run([toolchain.path, "-c", "exec ./build"], { cwd, env: { PATH } });
  if (!existsSync(join(cwd, "run"))) throw new Rejection(`${home}: its build script left no file called "run".`);
  return { entry: join(home, "run") };
}
