import { dirname, join } from "node:path";
import type { Launch } from "../../sandbox/spec.ts";
import type { BuiltProgram, CompileJob, Language, Product } from "../language.ts";
import { type AskToolchain, firstLine, type Installation, installedFiles, stamp, Unavailable } from "../toolchains.ts";

export const csharp: Language = {
  id: "csharp",
  name: "C#",
  endings: [".cs"],
  toolchain: { commands: ["mcs"], hint: "Install Mono (Debian, Ubuntu: apt install mono-mcs).", inspect },
  trivial: "class Trivial { static void Main() {} }\n",
  build,
  launch,
  outOfMemory: /\bSystem\.OutOfMemoryException\b/,
};

async function inspect(path: string, ask: AskToolchain): Promise<Installation> {
  const mono = join(dirname(path), "mono");
  if (!stamp(mono)) throw new Unavailable("there is no mono beside mcs");
  const read = [...installedFiles(mono), ...["/etc/mono", join(dirname(path), "../etc/mono")].filter(stamp)];
  return { path, version: firstLine(await ask("--version")), read, parts: [mono], facts: { mono } };
}

async function build({ workspace, toolchain, units, flags, role }: CompileJob): Promise<Product> {
  const options = [
    "-optimize+",
    "-warn:0",
    "-codepage:utf8",
    "-r:System.Numerics",
    ...(role === "tool" ? [] : ["-d:ONLINE_JUDGE"]),
    ...flags,
  ];
  await workspace.run([toolchain.path, ...options, "-out:../output/program.exe", ...units.map((unit) => `./${unit}`)], {
    env: { MONO_DISABLE_SHARED_AREA: "1" },
  });
  return { entry: "program.exe" };
}

function launch({ folder, entry, toolchain }: BuiltProgram, memoryKiB: number): Launch {
  // Garbage is collected before the heap passes the limit.
  const heap = `major=marksweep,soft-heap-limit=${Math.floor(memoryKiB / 2)}k`;
  return {
    argv: [toolchain.facts?.mono ?? "mono", join(folder, entry)],
    // Mono warns on standard output that the sandbox lets it set no thread priority.
    env: {
      MONO_LOG_DEST: "/dev/null",
      LC_ALL: "C.UTF-8",
      MONO_GC_PARAMS: heap,
      MONO_DISABLE_SHARED_AREA: "1",
      MONO_DEBUG: "no-gdb-backtrace",
    },
    read: [folder, ...toolchain.read],
  };
}
