import { dirname, isAbsolute, join } from "node:path";
import type { Launch } from "../../sandbox/spec.ts";
import {
  type Built,
  captures,
  type Job,
  type Language,
  type Product,
  quotedFileNames,
  Rejection,
} from "../language.ts";
import { endingOf } from "../program-files.ts";
import { type Ask, findCommand, firstLine, type Installation, installedFiles } from "../toolchains.ts";
import { CompilerStopped, type Step } from "../workspace.ts";
import { openingHeader } from "./cpp-headers.ts";

const SANITIZERS = ["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

const QUOTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;

/** GCC 14 made errors of what older judges accept, such as a call to `gets`. */
const LENIENT_C = ["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"];

/** What older compilers let pass, and the headers that their own headers brought along. */
const LAX_CPP = [
  ...["-fpermissive", "-Wno-narrowing", "-D__int64=long long"],
  ...["stdint.h", "cassert", "climits", "cstdio", "cstdlib", "cstring", "limits"].flatMap((name) => ["-include", name]),
];
const OTHER_CPP = [...["17", "11", "98"].map((year) => [`-std=gnu++${year}`, ...LAX_CPP]), ["-std=gnu++2b"]];

const family = {
  headerEndings: [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tcc"],
  references,
  searchesPackage: true,
  takesAnyBytes: true,
  launch,
  standalone: true,
  supportsSanitizers: true,
  outOfMemory: /instance of 'std::bad_alloc'|type std::bad_alloc|AddressSanitizer: (out.of.memory|allocation-size-too)/,
} satisfies Partial<Language>;

export const c: Language = {
  ...family,
  id: "c",
  name: "C",
  endings: [".c"],
  toolchain: {
    commands: ["gcc", "clang", "cc"],
    hint: "Install GCC (Debian, Ubuntu: apt install gcc).",
    inspect: (path, ask) => inspect(path, ask, "cc1", "libc.a"),
  },
  build: (job) =>
    build(job, "c", [`-std=${job.standard ?? "gnu17"}`, ...LENIENT_C.map((name) => `-Wno-error=${name}`)]),
};

export const cpp: Language = {
  ...family,
  id: "cpp",
  name: "C++",
  endings: [".cpp", ".cc", ".cxx", ".c++"],
  toolchain: {
    commands: ["g++", "clang++", "c++"],
    hint: "Install G++ (Debian, Ubuntu: apt install g++).",
    inspect: (path, ask) => inspect(path, ask, "cc1plus", "libstdc++.a"),
  },
  build: (job) => build(job, "c++", [`-std=${job.standard ?? "gnu++20"}`]),
};

async function inspect(path: string, ask: Ask, backEnd: string, library: string): Promise<Installation> {
  const questions = [
    "--version",
    `-print-prog-name=${backEnd}`,
    `-print-file-name=${library}`,
    "-print-file-name=libc.a",
  ];
  const answers = await Promise.all(questions.map((question) => ask(question)));
  const [version = "", program = "", ...libraries] = answers.map(firstLine);
  const gold = findCommand("ld.gold");
  const facts = {
    gcc: isAbsolute(program) ? "yes" : "",
    static: libraries.every(isAbsolute) ? "yes" : "",
    // Only there is it known to link static programs correctly.
    gold: process.arch === "x64" && gold && dirname(gold) === "/usr/bin" ? "yes" : "",
  };
  const parts = [program, ...libraries, "/usr/bin/ld.gold"].filter(isAbsolute);
  return { path, version, read: installedFiles(path), parts, facts };
}

async function build(job: Job, dialect: "c" | "c++", defaults: string[]): Promise<Product> {
  const { toolchain, workspace, sanitize, role } = job;
  const [units, joinedC] = unitsToCompile(job, dialect);
  const facts = toolchain.facts ?? {};
  const libraries = job.flags.filter((flag) => flag.startsWith("-l"));
  const ownFlags = job.flags.filter((flag) => !libraries.includes(flag));
  const flags = [...defaults, "-O2", "-pipe", "-pthread", ...(sanitize ? SANITIZERS : []), ...ownFlags];
  const argv = [
    toolchain.path,
    ...flags,
    ...(role === "tool" ? [] : ["-DONLINE_JUDGE"]),
    // Most of testlib.h is unused in any one program, and this spares optimising it.
    ...(role === "tool" && facts.gcc && units.length + joinedC.length === 1 ? ["-fwhole-program"] : []),
    ...[...job.searched, ...(job.isFolder ? [dirname(job.entry)] : [])].flatMap((path) => ["-idirafter", `./${path}`]),
    ...["-x", dialect, ...units.map((unit) => `./${unit}`)],
    ...joinedC.flatMap((unit) => ["-x", "c", `./${unit}`]),
    ...(sanitize ? [`-fdebug-prefix-map=${workspace.source}=.`] : ["-s"]),
    ...(!sanitize && facts.static && !ownFlags.some((flag) => flag.startsWith("-fsanitize")) ? ["-static"] : []),
    ...(!sanitize && facts.gold ? ["-fuse-ld=gold"] : []),
    // The plugin looks at each member of the static libraries, which takes a third of the link.
    ...(facts.gcc && !ownFlags.some((flag) => flag.startsWith("-flto")) ? ["-fno-use-linker-plugin"] : []),
    ...["-o", "../output/program", ...libraries, "-lm"],
  ];
  const compile = (args: string[], step: Step): Promise<string> => workspace.run([...argv, ...args], step);
  const header = dialect === "c++" && facts.gcc ? openingHeader(job) : undefined;
  const asConfigured = (): Promise<unknown> =>
    header ? job.headers.compile(job, header, flags, compile) : compile([], {});
  const others = job.foreign && dialect === "c++" ? OTHER_CPP : [];
  await firstToCompile([asConfigured, ...others.map((args) => () => compile(args, {}))]);
  return { entry: "program" };
}

/** Where every attempt is rejected, the first one's message stands. */
async function firstToCompile(attempts: (() => Promise<unknown>)[]): Promise<unknown> {
  let first: Rejection | undefined;
  for (const attempt of attempts) {
    try {
      return await attempt();
    } catch (cause) {
      if (!(cause instanceof Rejection) || cause instanceof CompilerStopped) throw cause;
      first ??= cause;
    }
  }
  throw first;
}

/** Those in the program's own dialect, and the C files of a C++ folder; but none that another of them includes. */
function unitsToCompile({ units, files, entry, isFolder }: Job, dialect: string): [string[], string[]] {
  if (!isFolder) return [units, []];
  const included = new Set(
    units.flatMap((unit) => captures(String(files.get(unit)), QUOTED_INCLUDE).map((path) => join(dirname(unit), path))),
  );
  const isC = (name: string): boolean =>
    dialect !== "c" && !units.includes(name) && endingOf(name) === ".c" && dirname(name) === dirname(entry);
  const isOwnUnit = (name: string): boolean => !included.has(name);
  return [units.filter(isOwnUnit), [...files.keys()].filter(isC).filter(isOwnUnit)];
}

/** File names on preprocessor lines, so that `#define LIB "lib.h"` counts too, and those of `.incbin`. */
function references(text: string): string[] {
  const lines = captures(text, /^[ \t]*#[ \t]*((?:include|define|embed|if|elif).*)/gm).join("\n");
  return [
    ...captures(text, QUOTED_INCLUDE),
    ...captures(lines, /<([\w./+-]{1,200}\.\w+)>/g),
    ...quotedFileNames(lines),
    ...captures(text, /\.incbin[ \t]*\\"([^"\\\n]+)/g),
  ];
}

function launch({ folder, entry, sanitize }: Built): Launch {
  // The leak checker needs ptrace, and a leak is no fault in a solution.
  const env = {
    ASAN_OPTIONS: "detect_leaks=0:quarantine_size_mb=32:print_legend=0",
    UBSAN_OPTIONS: "print_stacktrace=1",
  };
  return { argv: [join(folder, entry)], read: [folder], ...(sanitize && { env }) };
}
