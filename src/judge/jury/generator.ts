import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { digestKey } from "../../cache/digest.ts";
import type { Perishable } from "../../cache/steps.ts";
import type { Turn } from "../../sandbox/spec.ts";
import { describeEnding } from "../classify.ts";
import { shorten } from "../excerpt.ts";
import type { JuryProgram } from "./program.ts";
import type { GeneratorArguments } from "./worker/module-worker.ts";

/** The files are in the cache's blobs. One that was printed has no name. */
export type Generated = Perishable & { files: { name?: string; hash: string }[]; failure?: string };

export interface Generator {
  program: JuryProgram;
  /** The generator gets the seed and the constants, even if its arguments do not hold them. */
  seesSeed: boolean;
  /** Runs the generator without the cache. `twice` reveals whether it keeps state from one file to the next. */
  run(call: GeneratorArguments, options?: { twice?: boolean; turn?: Turn }): Promise<Generated>;
}

/** testlib's startTest(n) sends each test to a file named n. */
const TEST_FILE = /\.in$|^\d+$/i;
/** What runtimes keep in the home folder, which is the working folder too. */
const RUNTIME_FILE = /(^|\/)(\.|__pycache__\/|hsperfdata_)/;

export function generatorOf(program: JuryProgram): Generator {
  return program.executable.isModule ? moduleGenerator(program) : processGenerator(program);
}

/** One call of a generator, through the cache. */
export function generate(generator: Generator, call: GeneratorArguments, turn?: Turn): Generated | Promise<Generated> {
  const { program } = generator;
  return program.steps<Generated>("generate").get(
    callKey(generator, call),
    () => generator.run(call, { turn }),
    ({ files }) => files.every(({ hash }) => program.services.cache.blobs.find(hash)),
  );
}

export function callKey({ seesSeed }: Generator, { args, seed, constants }: GeneratorArguments): string {
  return digestKey(seesSeed ? [args, seed, constants] : args);
}

function moduleGenerator(program: JuryProgram): Generator {
  const { blobs } = program.services.cache;
  return {
    program,
    seesSeed: true,
    async run(call, { twice = false } = {}) {
      const reply = await program.ask((worker, signal) => worker.generate(call, twice, signal));
      if ("failure" in reply) return failed(reply.failure);
      return { files: reply.value.map(({ name, location }) => ({ name, hash: blobs.adopt(location).hash })) };
    },
  };
}

function processGenerator(program: JuryProgram): Generator {
  const { blobs, scratch } = program.services.cache;
  const runIn = async (folder: string, args: string[], turn?: Turn): Promise<Generated> => {
    const stdout = scratch.path();
    const run = await program.run({ args, stdout, folder }, turn);
    if ("failure" in run) return failed(run.failure);
    const said = shorten(run.stderr);
    if (run.exitCode !== 0) return failed(`${describeEnding(run)}${said && `: ${said}`}`);

    const printed = blobs.adopt(stdout);
    const written = listFiles(folder);
    const test = printed.size > 0 ? written.find((path) => TEST_FILE.test(path)) : undefined;
    if (test) return failed(`it wrote the test ${test} and also printed text; print messages to standard error`);
    if (printed.size > 0 || written.length === 0) return { files: [{ hash: printed.hash }] };
    const files = written.map((path) => ({
      name: path.replaceAll("/", "-"),
      hash: blobs.adopt(join(folder, path)).hash,
    }));
    return { files: files.sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1)) };
  };
  return {
    program,
    seesSeed: false,
    run({ args }, { turn } = {}) {
      const folder = scratch.folder();
      return runIn(folder, args, turn).finally(() => scratch.giveBack(folder));
    },
  };
}

function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true, recursive: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !RUNTIME_FILE.test(path));
}

function failed(failure: string): Generated {
  return { files: [], failure, transient: true };
}
