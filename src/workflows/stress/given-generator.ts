import { existsSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { split } from "shlex";
import { type Generated, generatorOf } from "../../judge/jury/generator.ts";
import { JuryProgram } from "../../judge/jury/program.ts";
import type { Services } from "../../judge/services.ts";
import type { Executable } from "../../languages/executable.ts";
import { isInside } from "../../languages/program-files.ts";
import { Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { Constants, Program } from "../../model/problem.ts";
import type { Launch, Turn } from "../../sandbox/spec.ts";
import { givenProgram } from "../loose-files.ts";
import type { OpenPackage } from "../open-package.ts";
import { PackagePrograms } from "../package-programs.ts";
import seededClock from "./seeded-clock.c?raw";

const SEED = "{{seed}}";
/** Other runtimes time their own threads by the clock, or do not ask the C library for it. */
const TAKES_SEEDED_CLOCK = ["c", "cpp", "rust", "python", "pypy"];

export interface GeneratorCommand {
  program: Program;
  /** One of them holds `{{seed}}`. */
  args: string[];
}

/** The generator that `--generator` names, ready to run. */
export interface GivenGenerator {
  path: string;
  /** Changes with the program and its arguments. */
  id: unknown[];
  describe(seed: number): string;
  run(services: Services, seed: number, constants: Constants, turn: Turn): Promise<Generated>;
  close(): Promise<void>;
}

/** Reads "FILE" or "FILE ARGUMENTS". The seed is the last argument, unless `{{seed}}` gives it a place. */
export function parseGenerator(given: string): GeneratorCommand {
  const [path = given, ...args] = existsSync(given) ? [given] : splitWords(given);
  return { program: givenProgram(path), args: args.some((arg) => arg.includes(SEED)) ? args : [...args, SEED] };
}

function splitWords(given: string): string[] {
  try {
    return split(given);
  } catch {
    throw new Refusal("usage", `--generator has a quote that is not closed: ${given}`);
  }
}

export async function openGenerator(
  opened: OpenPackage,
  { program, args }: GeneratorCommand,
): Promise<StageResult<GivenGenerator>> {
  const { problem } = opened;
  // Like the package's own tools, it may include what lies beside it, such as testlib.h.
  const folder = dirname(program.location);
  const root = isInside(folder, problem.root) ? problem.root : folder;
  const programs = new PackagePrograms(opened, { ...problem, root, sources: [...problem.sources, folder] });
  const { value: compiled, diagnostics } = await programs.open({ program });
  if (!compiled) return { diagnostics };
  const { executable } = compiled;
  const clock = TAKES_SEEDED_CLOCK.includes(executable.language) ? await compileSeededClock(opened) : undefined;
  const timeMs = compiled.spec({ args }).limits.cpuMs;
  const argsFor = (seed: number): string[] => args.map((arg) => arg.replaceAll(SEED, String(seed)));
  const value: GivenGenerator = {
    path: program.path,
    id: [executable.id, args],
    describe: (seed) => [program.path, ...argsFor(seed)].join(" "),
    run(services, seed, constants, turn) {
      const seeded = clock
        ? new JuryProgram(services, compiled.tool, preload(executable, clock, seed), timeMs)
        : compiled.using(services);
      return generatorOf(seeded).run({ args: argsFor(seed), seed, constants }, { turn });
    },
    close: () => programs.close(),
  };
  return { value, diagnostics };
}

/** The shared library's path. */
async function compileSeededClock({ services, compiler, problem }: OpenPackage): Promise<string> {
  const path = "seeded-clock.c";
  const location = join(services.cache.scratch.folder(), path);
  writeFileSync(location, seededClock);
  const program = { path, location, flags: ["-shared", "-fPIC"] };
  const compiled = await compiler.compile(program, "tool", { ...problem, languages: {} });
  if (compiled.kind !== "ready") throw new Refusal("missing-toolchain", `cannot seed a generator: ${compiled.message}`);
  return compiled.executable.launch(0).argv[0] as string;
}

function preload(executable: Executable, library: string, seed: number): Executable {
  // LD_PRELOAD cannot hold a path with a space.
  const env = { LD_LIBRARY_PATH: dirname(library), LD_PRELOAD: basename(library), OJPACK_SEED: String(seed) };
  const launch = (memoryKiB: number): Launch => {
    const plain = executable.launch(memoryKiB);
    return { ...plain, env: { ...plain.env, ...env }, read: [...plain.read, library] };
  };
  return { ...executable, launch };
}
