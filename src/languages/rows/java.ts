import { readdirSync, readFileSync, realpathSync, renameSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import type { Launch } from "../../sandbox/spec.ts";
import type { BuiltProgram, CompileJob, Language, Product } from "../language.ts";
import { Rejection } from "../rejection.ts";
import { type AskToolchain, type Installation, stamp, Unavailable } from "../toolchains.ts";
import starter from "./java/Start.java?raw";
import { declaresMain } from "./java-class.ts";

/** The virtual machine's own resident size once its compilers have run, with a little to spare. */
const RUNTIME_MB = 46;

/** How much less it takes with the quick compiler alone. */
const SAVED_MB = 5;
const QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

const STARTER = "ojpack.Start";

/**
 * A grader and a solution call each other, so they are compiled together. A Java source cannot read a file while it
 * compiles, and these flags keep messages from quoting source lines. The second flag is for Java 8.
 */
const NO_QUOTES = ["-XDdiags.showSource=false", "-XDshowSource=false"];

const QUICK_START = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto", "-XX:-UseContainerSupport"];

export const java: Language = {
  id: "java",
  name: "Java",
  endings: [".java"],
  toolchain: {
    commands: ["javac"],
    hint: "Install a JDK (Debian, Ubuntu: apt install default-jdk-headless).",
    inspect,
  },
  trivial: "class Trivial { public static void main(String[] words) {} }\n",
  build,
  hidesGrader: "together",
  launch,
  canSaveMemory: true,
  outOfMemory: /\bjava\.lang\.OutOfMemoryError\b/,
};

async function inspect(_: string, ask: AskToolchain): Promise<Installation> {
  const settings = await ask("-J-XshowSettings:properties", "-J-version");
  const home = /^\s*java\.home = (.*)/m.exec(settings)?.[1];
  if (!home) throw new Unavailable("its command is not a JDK's javac");
  // Java 8 names the runtime inside the JDK.
  const jdk = basename(home) === "jre" ? dirname(home) : home;
  // Debian keeps a JDK's settings under /etc, behind links.
  const linked = ["lib/jvm.cfg", "conf/security/java.security", "conf/logging.properties"].map((name) =>
    join(jdk, name),
  );
  return {
    path: join(jdk, "bin/javac"),
    version: `Java ${/^\s*java\.version = (.*)/m.exec(settings)?.[1]}`,
    read: [jdk, ...linked.filter(stamp).map((link) => dirname(realpathSync.native(link)))],
    parts: [join(jdk, "lib/modules")],
  };
}

async function build({
  workspace,
  toolchain,
  units,
  entry,
  files,
  flags,
  mainClass,
  isFolder,
  secretUnits = [],
}: CompileJob): Promise<Product> {
  // javac requires a file to be named after its public class, and a submission often has another name.
  const named = units.map((unit, index) => {
    const types = topLevelTypes(String(files.get(unit)));
    const name = types.find(({ isPublic }) => isPublic)?.name ?? parse(unit).name.replace(/^\d|[^\w$]/g, "_");
    const folder = join(workspace.root, "named", String(index));
    workspace.write(folder, [[`${name}.java`, ""]]);
    renameSync(join(workspace.source, unit), join(folder, `${name}.java`));
    return { unit, name, types, path: `../named/${index}/${name}.java` };
  });
  workspace.write(workspace.root, [["Start.java", starter]]);
  const machine = [...QUICK_START, QUICK_COMPILER, "-Xss64m", "-Xmx1g"].map((flag) => `-J${flag}`);
  const options = ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", "../output", "-d", "../output", ...flags];
  if (secretUnits.length > 0) options.push(...NO_QUOTES);
  const paths = [...named.map(({ path }) => path), "../Start.java"];
  await workspace.run([toolchain.path, ...machine, ...options, ...paths]).catch((cause) => {
    if (!(cause instanceof Rejection)) throw cause;
    throw new Rejection(named.reduce((text, { path, unit }) => text.replaceAll(path, () => unit), cause.message));
  });
  const { name, types = [] } = named.find(({ unit }) => unit === entry) ?? {};
  const declared = types.map((type) => type.name);
  // For a single file with no public class, `java FILE` starts the first class.
  const own = isFolder || types.some(({ isPublic }) => isPublic) ? name : undefined;
  const usual = isFolder ? ["Main", ...declared] : [declared[0], "Main", ...declared];
  const graders = named
    .filter(({ unit }) => secretUnits.includes(unit))
    .flatMap(({ types }) => types.map(({ name }) => name));
  const ofGrader = graders.toSorted((a, b) => Number(b === name) - Number(a === name));
  return { entry: findMain(workspace.output, [...ofGrader, mainClass, own, ...usual]) };
}

/** In the order of the text. */
function topLevelTypes(text: string): { name: string; isPublic: boolean }[] {
  const code = text.replace(
    /"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n]){0,65535}"?|'(?:\\.|[^'\\\n]){0,6}'?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
    " ",
  );
  const tokens = /[{}();]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]{1,80})/gu;
  const types = [];
  let depth = 0;
  let isPublic = false;
  for (const [token, name] of code.matchAll(tokens)) {
    if (depth === 0) {
      if (name) types.push({ name, isPublic });
      if (token !== "(") isPublic = token === "public";
    }
    depth += Number("{(".includes(token)) - Number("})".includes(token));
  }
  return types;
}

/** The first of the `preferred` classes that has a main method, or else any that has. */
function findMain(output: string, preferred: (string | undefined)[]): string {
  const classes = (readdirSync(output, { recursive: true }) as string[])
    .filter((name) => name.endsWith(".class") && declaresMain(readFileSync(join(output, name))))
    .map((name) => name.slice(0, -".class".length).replaceAll("/", "."))
    .filter((name) => name !== STARTER)
    .sort((a, b) => Number(a.includes("$")) - Number(b.includes("$")) || (a < b ? -1 : 1));
  const named = (wanted?: string): string | undefined =>
    classes.find((name) => name === wanted) ?? classes.find((name) => name.endsWith(`.${wanted}`));
  const main = preferred.map(named).find(Boolean) ?? classes[0];
  if (!main) throw new Rejection("No class has a main method.");
  return main;
}

function launch({ folder, entry, toolchain, savesMemory }: BuiltProgram, memoryKiB: number): Launch {
  const limitMb = Math.ceil(memoryKiB / 1024);
  const memory = savesMemory ? savingFlags(limitMb) : heapFlags(limitMb, Number(/\d+/.exec(toolchain.version)));
  const options = [
    `-Xss${Math.min(limitMb, 1024)}m`,
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
  ];
  return {
    argv: [join(dirname(toolchain.path), "java"), ...QUICK_START, ...memory, ...options, "-cp", folder, STARTER, entry],
    env: { LC_ALL: "C.UTF-8" },
    read: [folder, ...toolchain.read],
  };
}

/** The optimising compiler takes 20 MB or more for a large method. Without it, a heap that cannot grow surely fits. */
function savingFlags(limitMb: number): string[] {
  return [QUICK_COMPILER, ...heapFlags(limitMb + SAVED_MB, Number.POSITIVE_INFINITY)];
}

/**
 * The heap starts at the size that fits in the limit beside the runtime, so garbage is collected before the limit is
 * passed. Up to Java 21 the heap may then grow, so that live data is judged by the memory that it really takes. Later
 * releases would grow the heap instead of collecting garbage, so there its size is fixed.
 */
function heapFlags(limitMb: number, release: number): string[] {
  const roomMb = Math.max(Math.floor((limitMb - RUNTIME_MB) * 0.97), 8);
  const youngMb = Math.min(Math.max(Math.floor(roomMb / 8), 3), 64);
  const mostMb = release <= 21 ? Math.max(limitMb, roomMb) + youngMb : roomMb;
  return [`-Xms${roomMb}m`, `-Xmn${youngMb}m`, `-Xmx${mostMb}m`, "-XX:MinHeapFreeRatio=10"];
}
