import { mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { StoredFolder } from "../../cache/folders.ts";
import type { CompileJob, Language, Product } from "../language.ts";
import { Rejection } from "../rejection.ts";
import { type AskToolchain, type Installation, Unavailable } from "../toolchains.ts";

/** Compiled once for all programs. Any other standard package is compiled with the program that imports it. */
const COMMON_PACKAGES = "bufio container/... fmt math/big math/rand os regexp runtime/debug sort strings".split(" ");

/** With no home folder, Go keeps no telemetry and reads no settings. */
const OFFLINE = {
  HOME: "",
  GOENV: "off",
  GOPROXY: "off",
  GOTOOLCHAIN: "local",
  CGO_ENABLED: "0",
  GOFLAGS: "-trimpath",
};

interface Library {
  folder: string;
  files: string[];
}

/** By the cache that will hold it, and the toolchain. */
const warming = new WeakMap<object, Map<string, Promise<Library>>>();

export const go: Language = {
  id: "go",
  name: "Go",
  endings: [".go"],
  toolchain: { commands: ["go"], hint: "Install Go (https://go.dev/dl).", inspect },
  trivial: "package main\nfunc main() {}\n",
  build,
  launch: ({ folder, entry }, memoryKiB) => ({
    argv: [join(folder, entry)],
    // Without a limit, the collector lets garbage grow as large as the live data.
    env: { GOMEMLIMIT: `${Math.floor(memoryKiB * 0.85)}KiB`, GOMAXPROCS: "1" },
    read: [folder],
  }),
  standalone: true,
  outOfMemory: /^(fatal error: (runtime: )?out of memory|runtime: (out of memory|goroutine stack exceeds))/m,
};

async function inspect(_: string, ask: AskToolchain): Promise<Installation> {
  const [root, version] = (await ask("env", "GOROOT", "GOVERSION")).trim().split("\n");
  if (!root || !version) throw new Unavailable("Go 1.16 or later is needed");
  return { path: join(root, "bin/go"), version, read: [root], parts: [join(root, "VERSION")] };
}

async function build(job: CompileJob): Promise<Product> {
  const { workspace, toolchain, entry, units, files, flags } = job;
  const library = await standardLibrary(job);
  // Each compile has its own build cache. Links in it let Go read the shared cache, but not change it.
  const GOCACHE = join(workspace.root, "cache");
  for (const name of library.files) {
    mkdirSync(join(GOCACHE, dirname(name)), { recursive: true });
    symlinkSync(join(library.folder, name), join(GOCACHE, name));
  }
  const home = dirname(entry);
  const isModule = [...files.keys()].some((name) => basename(name) === "go.mod");
  const loose = units.filter((unit) => dirname(unit) === home && !unit.endsWith("_test.go"));
  const targets = isModule ? ["."] : loose.map((unit) => `./${basename(unit)}`);
  const output = join(workspace.output, "program");
  await workspace.run([toolchain.path, "build", "-ldflags=-s -w -buildid=", ...flags, "-o", output, ...targets], {
    cwd: join(workspace.source, home),
    env: { ...OFFLINE, GOCACHE, GOPATH: join(workspace.root, "modules"), TMPDIR: GOCACHE },
    read: [library.folder],
  });
  const program = workspace.take("program");
  // For any other package, `go build` writes an archive and reports success.
  if (!program.subarray(0, 4).includes("ELF")) throw new Rejection(`${entry}: the package must be called main.`);
  workspace.write(workspace.output, [["program", program]]);
  return { entry: "program" };
}

function standardLibrary(job: CompileJob): Promise<Library> {
  const libraries = warming.get(job.cache) ?? new Map<string, Promise<Library>>();
  const library = libraries.get(job.toolchain.id) ?? findOrCompile(job);
  warming.set(job.cache, libraries.set(job.toolchain.id, library));
  return library;
}

async function findOrCompile({ cache, toolchain, workspace }: CompileJob): Promise<Library> {
  const known = cache.table<StoredFolder>(["go-library", COMMON_PACKAGES]);
  const remembered = known.get(toolchain.id);
  const folder = remembered && cache.folders.find(remembered);
  if (folder) return { folder, files: Object.keys(remembered.files) };
  return workspace.apart(async (apart) => {
    const env = { ...OFFLINE, GOCACHE: apart.output, GOPATH: join(apart.root, "modules") };
    const limits = { cpuMs: 600_000, wallMs: 600_000 };
    await apart.run([toolchain.path, "build", ...COMMON_PACKAGES], { env, limits }).catch((cause) => {
      throw cause instanceof Rejection ? new Unavailable(`its library does not compile: ${cause.message}`) : cause;
    });
    const { stored, location } = cache.folders.adopt(apart.output);
    known.set(toolchain.id, stored);
    return { folder: location, files: Object.keys(stored.files) };
  });
}
