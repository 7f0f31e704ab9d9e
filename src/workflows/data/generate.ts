import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { digestKey } from "../../cache/digest.ts";
import { describeEnding } from "../../judge/classify.ts";
import type { Engine } from "../../judge/engine.ts";
import { shorten } from "../../judge/excerpt.ts";
import type { Cancellation } from "../../judge/in-order.ts";
import { describeFailure, type Tool } from "../../judge/tool.ts";
import type { Constants } from "../../model/problem.ts";

/** testlib's startTest(n) sends each test to a file named n. */
const TEST_FILE = /\.in$|^\d+$/i;

export interface Call {
  args: string[];
  seed: number;
  constants: Constants;
}

/** The files are in the cache's blobs. */
export type Generated = { files: { name?: string; hash: string }[]; failure?: string; transient?: boolean };

/** One call of a generator, memoised. */
export function generate(
  engine: Engine,
  generator: Tool,
  call: Call,
  cancellation?: Cancellation,
): Generated | Promise<Generated> {
  return generator.steps<Generated>("generate").get(
    callKey(generator, call),
    () => generateAnew(engine, generator, call, { cancellation }),
    ({ files }) => files.every(({ hash }) => engine.cache.blobs.find(hash)),
  );
}

/** Only a module is told the seed and the constants apart from its arguments. */
export function callKey(generator: Tool, { args, seed, constants }: Call): string {
  return digestKey(generator.executable.isModule ? [args, seed, constants] : args);
}

/** With `twice`, a module makes the files two times in one process and the second result counts. */
export async function generateAnew(
  { cache }: Engine,
  generator: Tool,
  call: Call,
  { twice = false, cancellation }: { twice?: boolean; cancellation?: Cancellation },
): Promise<Generated> {
  if (generator.executable.isModule) {
    const worker = await generator.worker();
    const reply = await (twice ? worker.regenerate(call) : worker.generate(call));
    if (!reply.ok) return failed(describeFailure(reply));
    return { files: reply.value.map(({ name, location }) => ({ name, hash: cache.blobs.adopt(location).hash })) };
  }
  const stdout = cache.scratch.path();
  const folder = cache.scratch.folder();
  try {
    const run = await generator.run({ args: call.args, stdout, folder }, cancellation?.signal);
    const said = shorten(run.stderr);
    if (run.killedFor || run.exitCode !== 0) {
      return failed(generator.breach(run) ?? `${describeEnding(run)}${said && `: ${said}`}`);
    }
    const printed = cache.blobs.adopt(stdout);
    const written = listFiles(folder);
    const test = printed.size > 0 ? written.find((name) => TEST_FILE.test(name)) : undefined;
    if (test) return failed(`it wrote the test ${test} and also printed text; print messages to standard error`);
    if (printed.size > 0 || written.length === 0) return { files: [{ hash: printed.hash }] };
    const files = written.map((path) => ({
      name: path.replaceAll("/", "-"),
      hash: cache.blobs.adopt(join(folder, path)).hash,
    }));
    return { files: files.sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1)) };
  } finally {
    cache.scratch.giveBack(folder);
  }
}

/** Leaves out what runtimes keep in the home folder, which is this one too. */
function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true, recursive: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !/(^|\/)(\.|__pycache__\/|hsperfdata_)/.test(path));
}

function failed(failure: string): Generated {
  return { files: [], failure, transient: true };
}
