import { readdirSync } from "node:fs";
import { join } from "node:path";
import { digestKey } from "../../cache/digest.ts";
import { describeEnding } from "../../judge/classify.ts";
import type { Engine } from "../../judge/engine.ts";
import { shorten } from "../../judge/excerpt.ts";
import type { Cancellation } from "../../judge/in-order.ts";
import { describeFailure, type Tool } from "../../judge/tool.ts";
import type { Constants } from "../../model/problem.ts";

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
    // testlib's startTest(n) sends each test to a file named n.
    const written =
      printed.size > 0 ? [] : readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    if (written.length === 0) return { files: [{ hash: printed.hash }] };
    const files = written.map(({ name }) => ({ name, hash: cache.blobs.adopt(join(folder, name)).hash }));
    return { files: files.sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1)) };
  } finally {
    cache.scratch.giveBack(folder);
  }
}

function failed(failure: string): Generated {
  return { files: [], failure, transient: true };
}
