import { basename, dirname, isAbsolute, join } from "node:path";
import type { Launch } from "../../sandbox/spec.ts";
import {
  type BuiltProgram,
  type CompileJob,
  captures,
  type Language,
  type Product,
  quotedFileNames,
} from "../language.ts";
import { endingOf } from "../program-files.ts";
import { Rejection } from "../rejection.ts";
import {
  type AskToolchain,
  firstLine,
  type Installation,
  installedFiles,
  outsideSystem,
  stamp,
  type Toolchain,
} from "../toolchains.ts";
import { firstToCompile, isSourceAtFault, type Step, succeeds } from "../workspace.ts";
import { LINKED, takeInstalledFiles } from "./c-installed.ts";
import { readableMessage } from "./c-messages.ts";
import { openingHeader } from "./cpp-headers.ts";
import { staticDataKiB } from "./static-size.ts";

type Dialect = "c" | "c++";

const OBJECT = "program.o";

const SANITIZERS = ["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

const QUOTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;

const GOLD = "/usr/bin/ld.gold";

const CLANG_ERRORS = [
  ...["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"],
  "return-type",
];

/** The last standards with `cin >> pointer` and with `gets`. */
const OLDER_CPP = ["17", "11"];
/**
 * What a newer standard does to old code: it adds names and keywords, and removes functions. Other errors get no trial
 * under older standards, since each trial is another compile.
 */
const OF_DIALECT =
  /ambiguous|redeclared|conflict|no match|C\+\+\d\d|\b(gets|concept|requires|char8_t|co_\w+|consteval|constinit)\b/;
/** Failures that a check of the syntax alone would not repeat, or that no other standard would fix. */
const NOT_OF_DIALECT = /ld returned|linker command|Assembler messages|-Werror|fatal error/;

/** Accepts what older compilers accepted, and adds the headers that older standard headers included indirectly. */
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
  hidesGrader: "apart",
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
  trivial: '#include <stdio.h>\nint main(void) { return puts("") < 0; }\n',
  build: (job) => build(job, "c"),
  buildGrader: (job) => buildObject(job, "c"),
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
  trivial: '#include <cstdio>\nint main() { try { throw 0; } catch (int) { return std::puts("") < 0; } }\n',
  build: (job) => build(job, "c++"),
  buildGrader: (job) => buildObject(job, "c++"),
};

async function inspect(path: string, ask: AskToolchain, backEnd: string, library: string): Promise<Installation> {
  const questions = ["--version", "-dumpversion", `-print-prog-name=${backEnd}`, `-print-file-name=${library}`];
  const answers = await Promise.all(questions.map((question) => ask(question)));
  const [version = "", release = "", program = "", archive = ""] = answers.map(firstLine);
  const facts = {
    gcc: isAbsolute(program) ? release : "",
    archive: isAbsolute(archive) ? "yes" : "",
    // The gold linker is quicker than the usual one, but may not work with a compiler that is not the system's own.
    gold: process.arch === "x64" && dirname(path) === "/usr/bin" && stamp(GOLD) ? "yes" : "",
  };
  // A precompiled header holds the C library's headers. They are updated together, so stdio.h stands for them all.
  const parts = [program, archive, GOLD, "/usr/include/stdio.h"].filter(isAbsolute);
  return { path, version, read: installedFiles(path), parts, facts };
}

/** Turns errors back into warnings for code that older judges accept, such as a call to `gets` or a bare `return`. */
function leniency({ facts = {} }: Toolchain): string[] {
  if (!facts.gcc) return CLANG_ERRORS.map((name) => `-Wno-error=${name}`);
  return Number.parseInt(facts.gcc, 10) >= 14 ? ["-fpermissive"] : [];
}

async function build(job: CompileJob, dialect: Dialect): Promise<Product> {
  const { workspace, grader } = job;
  const program = ["-o", "../output/program", ...job.flags.filter(isLibrary), "-lm"];
  if (grader) {
    // The preprocessor and the assembler can quote any file that they can read, so only the linker sees the grader.
    await compileUnits(job, dialect, asObject(`../${OBJECT}`));
    const objects = [join(grader.folder, OBJECT), `../${OBJECT}`];
    const argv = [job.toolchain.path, ...codeFlags(job, dialect), ...objects, ...linkFlags(job, dialect), ...program];
    await workspace.run(argv, { read: [grader.folder], stdout: join(workspace.output, LINKED) }).catch((cause) => {
      throw isSourceAtFault(cause)
        ? new Rejection(readableMessage(cause.message.replaceAll(`${grader.folder}/`, "")))
        : cause;
    });
  } else await compileUnits(job, dialect, [...linkFlags(job, dialect), ...program]);
  return {
    entry: "program",
    staticKiB: staticDataKiB(join(workspace.output, "program")),
    ...takeInstalledFiles(workspace, job.cache.root),
  };
}

async function buildObject(job: CompileJob, dialect: Dialect): Promise<Product> {
  await compileUnits(job, dialect, asObject(`../output/${OBJECT}`));
  return { entry: OBJECT, ...takeInstalledFiles(job.workspace, job.cache.root) };
}

/** Joins any number of units into one object file. */
function asObject(path: string): string[] {
  return ["-r", "-nostdlib", "-MF../output/units.d", "-o", path];
}

function isLibrary(flag: string): boolean {
  return flag.startsWith("-l");
}

function codeFlags({ standard, toolchain, sanitize, flags }: CompileJob, dialect: Dialect): string[] {
  const defaults =
    dialect === "c" ? [`-std=${standard ?? "gnu17"}`, ...leniency(toolchain)] : [`-std=${standard ?? "gnu++20"}`];
  const own = flags.filter((flag) => !isLibrary(flag));
  return [...defaults, "-O2", "-pipe", "-pthread", ...(sanitize ? SANITIZERS : []), ...own];
}

function linkFlags({ toolchain: { facts = {} }, sanitize, flags }: CompileJob, dialect: Dialect): string[] {
  const linksQuickly = !sanitize && !flags.some((flag) => /^-(fsanitize=|flto|fuse-ld|stdlib)/.test(flag));
  return [
    ...(sanitize ? [] : ["-s", "-Wl,--build-id=none"]),
    // Loading the C++ library would take most of a short run. The C library stays shared: linked statically, it
    // would clash with a program's own `free`, and call a program's own `memcpy`.
    ...(linksQuickly && dialect === "c++" && facts.archive ? ["-static-libstdc++", "-static-libgcc"] : []),
    ...(linksQuickly && facts.gold ? ["-fuse-ld=gold"] : []),
    // The plugin looks at each member of the static libraries, which takes a third of the link.
    ...(linksQuickly && facts.gcc ? ["-fno-use-linker-plugin"] : []),
    ...(flags.some(isLibrary) ? ["-Wl,--trace"] : []),
  ];
}

/** `target` holds the compiler arguments that say what to produce. */
async function compileUnits(job: CompileJob, dialect: Dialect, target: string[]): Promise<void> {
  const { toolchain, workspace, sanitize, role } = job;
  const [units, joinedC] = unitsToCompile(job, dialect);
  const facts = toolchain.facts ?? {};
  const flags = codeFlags(job, dialect);
  const usesTestlib = role === "tool" && [...job.files.keys()].some((name) => basename(name) === "testlib.h");
  const folders = [...job.searched, ...(job.isFolder ? [dirname(job.entry)] : [])];
  const surroundings = [
    ...(role === "tool" ? [] : ["-DONLINE_JUDGE"]),
    ...folders.flatMap((path) => ["-idirafter", `./${path}`]),
  ];
  const objects = await compileJoinedC(job, joinedC, [...surroundings, ...flags]);
  const argv = [
    toolchain.path,
    ...surroundings,
    // Most of testlib.h is unused in any one program, and this spares optimising it.
    ...(usesTestlib && facts.gcc && units.length + joinedC.length === 1 ? ["-fwhole-program"] : []),
    ...flags,
    ...["-x", dialect, ...units.map((unit) => `./${unit}`)],
    ...(objects.length > 0 ? ["-x", "none", ...objects] : []),
    ...(sanitize ? [`-fdebug-prefix-map=${workspace.source}=.`] : []),
    "-MD",
    ...target,
  ];
  const stdout = join(workspace.output, LINKED);
  const compile = (args: string[], step: Step = {}): Promise<string> =>
    workspace.run([...argv, ...args], { ...step, stdout });
  const header = dialect === "c++" && facts.gcc ? openingHeader(job) : undefined;
  const asConfigured = (): Promise<unknown> =>
    header ? job.headers.compile(job, header, flags, compile) : compile([]);
  const others = job.foreign && dialect === "c++" ? OTHER_CPP : [];
  try {
    await firstToCompile([asConfigured, ...others.map((args) => () => compile(args))]);
  } catch (cause) {
    if (!isSourceAtFault(cause)) throw cause;
    const { message } = cause;
    const isOfDialect =
      dialect === "c++" && others.length === 0 && OF_DIALECT.test(message) && !NOT_OF_DIALECT.test(message);
    throw new Rejection(readableMessage(message) + (isOfDialect ? await suggestStandard(job, compile) : ""));
  }
}

/** Gives their object files. They are compiled apart, since Clang refuses a C++ standard for C. */
async function compileJoinedC(
  { workspace, toolchain }: CompileJob,
  units: string[],
  flags: string[],
): Promise<string[]> {
  const asC = ["-std=gnu17", ...leniency(toolchain), ...flags.filter((flag) => !flag.startsWith("-std=")), "-x", "c"];
  const objects = [];
  for (const [index, unit] of units.entries()) {
    const object = `../joined-${index}.o`;
    await workspace.run([toolchain.path, ...asC, "-c", `./${unit}`, "-MD", `-MF../output/${index}.d`, "-o", object]);
    objects.push(object);
  }
  return objects;
}

/** A line that names an older standard which takes the source, if one does. */
async function suggestStandard(
  { standard }: CompileJob,
  compile: (args: string[]) => Promise<unknown>,
): Promise<string> {
  for (const year of OLDER_CPP.filter((year) => !standard?.endsWith(year))) {
    if (await succeeds(compile([`-std=gnu++${year}`, "-fsyntax-only", "-Wfatal-errors"]))) {
      const setting = `languages: { cpp: { standard: gnu++${year} } }`;
      return `\nIt compiles as C++${year}. To allow that, put this in problem.yaml: ${setting}`;
    }
  }
  return "";
}

/**
 * The files to compile: the units in the program's own dialect, and the C files of a C++ folder. A file that a unit
 * includes is left out.
 */
function unitsToCompile({ units, files, entry, isFolder }: CompileJob, dialect: string): [string[], string[]] {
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

function launch({ folder, entry, sanitize, toolchain }: BuiltProgram): Launch {
  // The leak checker needs ptrace, and a leak is no fault in a solution. A checker's exit code 1 would mean WA.
  const env = {
    ASAN_OPTIONS: "detect_leaks=0:quarantine_size_mb=32:print_legend=0:exitcode=99",
    UBSAN_OPTIONS: "print_stacktrace=1:exitcode=99",
  };
  // A compiler that is not the system's own links programs to its own shared libraries.
  return { argv: [join(folder, entry)], read: [folder, ...outsideSystem(toolchain.read)], ...(sanitize && { env }) };
}
