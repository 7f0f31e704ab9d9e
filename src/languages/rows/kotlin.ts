import { realpathSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import type { Launch } from "../../sandbox/spec.ts";
import type { BuiltProgram, CompileJob, Language, Product } from "../language.ts";
import { askDirectly, findCommand, type Installation, stamp, Unavailable } from "../toolchains.ts";
import { java } from "./java.ts";

/** From the folder above `kotlinc`'s: JetBrains' own layout, and conda's. */
const HOMES = [".", "libexec/kotlin"];
const COMPILER = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler";
const QUICK_START = [
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UseContainerSupport",
  "-Xss64m",
  "-Xmx1g",
];

/** Its classes are started as Java's are, so its toolchain is the JDK with Kotlin's folder beside it. */
export const kotlin: Language = {
  id: "kotlin",
  name: "Kotlin",
  endings: [".kt"],
  toolchain: {
    commands: ["kotlinc"],
    hint: "Install a JDK, and Kotlin 1.6 or later (https://kotlinlang.org). Debian's is too old.",
    inspect,
  },
  // An older compiler lacks `maxOrNull` or `readln`, and would give CE to most of today's programs.
  trivial: "fun main(words: Array<String>) { if (words.maxOrNull() != null) readln() }\n",
  build,
  launch,
  canSaveMemory: true,
  outOfMemory: java.outOfMemory,
};

async function inspect(path: string): Promise<Installation> {
  const prefix = dirname(dirname(realpathSync.native(path)));
  const home = HOMES.map((folder) => join(prefix, folder)).find((folder) =>
    stamp(join(folder, "lib/kotlin-compiler.jar")),
  );
  const javac = findCommand("javac");
  if (!home || !javac)
    throw new Unavailable(home ? "javac was not found" : `there is no kotlin-compiler.jar near ${path}`);
  const jdk = await java.toolchain.inspect(javac, (...args) => askDirectly(javac, args));
  const parts = [...(jdk.parts ?? []), join(home, "lib/kotlin-compiler.jar")];
  return {
    ...jdk,
    version: `${jdk.version}, with Kotlin`,
    read: [...jdk.read, join(home, "lib")],
    parts,
    facts: { home },
  };
}

async function build(job: CompileJob): Promise<Product> {
  const { workspace, toolchain, units, entry, flags, mainClass } = job;
  const home = toolchain.facts?.home ?? "";
  const machine = [
    join(dirname(toolchain.path), "java"),
    ...QUICK_START,
    `-Djava.io.tmpdir=${workspace.root}`,
    `-Duser.home=${workspace.root}`,
  ];
  const compiler = ["-cp", join(home, "lib/kotlin-compiler.jar"), COMPILER, "-kotlin-home", home, "-nowarn"];
  await workspace.run([...machine, ...compiler, ...flags, "-d", "../output", ...units.map((unit) => `./${unit}`)]);
  const fileClass = `${parse(entry).name.replace(/^./, (first) => first.toUpperCase())}Kt`;
  return java.build({ ...job, units: [], flags: [], mainClass: mainClass ?? fileClass });
}

function launch(built: BuiltProgram, memoryKiB: number): Launch {
  const { argv, ...rest } = java.launch(built, memoryKiB);
  const library = join(built.toolchain.facts?.home ?? "", "lib/kotlin-stdlib.jar");
  return { ...rest, argv: argv.map((word) => (word === built.folder ? `${word}:${library}` : word)) };
}
