import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { split } from "shlex";
import { type Generated, generatorOf } from "../../judge/jury/generator.ts";
import { JuryProgram } from "../../judge/jury/program.ts";
import type { Services } from "../../judge/services.ts";
import type { Executable } from "../../languages/executable.ts";
import { isInside } from "../../languages/program-files.ts";
import { Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { ConstantValues, Program } from "../../model/problem.ts";
import type { Launch, Turn } from "../../sandbox/spec.ts";
import { givenProgram } from "../loose-files.ts";
import type { OpenPackage } from "../open-package.ts";
import { PackagePrograms } from "../package-programs.ts";
import { compileLibrary, preloading } from "../search/preload.ts";
import type { SearchRunner } from "../search/runner.ts";
import seededClock from "./seeded-clock.c?raw";

const SEED = "{{seed}}";
/** seeded-clock.c reads it. */
const SEED_VARIABLE = "OJPACK_SEED";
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
  run(services: Services, seed: number, constants: ConstantValues, turn: Turn): Promise<Generated>;
  /** For each seed, what it prints. Where that is unset, only `run` can tell. */
  runQuickly(runner: SearchRunner, seeds: number[]): Promise<(Content | undefined)[]>;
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
  const seeded = (services: Services, seed: number): JuryProgram =>
    clock
      ? new JuryProgram(services, compiled.tool, withSeededClock(executable, clock, seed), timeMs)
      : compiled.using(services);
  const value: GivenGenerator = {
    path: program.path,
    id: [executable.id, args],
    describe: (seed) => [program.path, ...argsFor(seed)].join(" "),
    run: (services, seed, constants, turn) =>
      generatorOf(seeded(services, seed)).run({ args: argsFor(seed), seed, constants }, { turn }),
    runQuickly({ quick, services }, seeds) {
      const wordLists = seeds.map((seed) => [...argsFor(seed), `${SEED_VARIABLE}=${seed}`]);
      return quick.generated(seeded(services, 0), args, wordLists);
    },
    close: () => programs.close(),
  };
  return { value, diagnostics };
}

/** The shared library's path. */
async function compileSeededClock(opened: OpenPackage): Promise<string> {
  const compiled = await compileLibrary(opened, "seeded-clock", seededClock);
  if ("message" in compiled) throw new Refusal("missing-toolchain", `cannot seed a generator: ${compiled.message}`);
  return compiled.library;
}

function withSeededClock(executable: Executable, library: string, seed: number): Executable {
  const launch = (memoryKiB: number): Launch => {
    const plain = executable.launch(memoryKiB);
    return preloading({ ...plain, env: { ...plain.env, [SEED_VARIABLE]: String(seed) } }, library);
  };
  return { ...executable, launch };
}
