import { delimiter, dirname } from "node:path";
import picomatch from "picomatch";
import type { Bench, Result, Workload } from "./bench.ts";
import { type Options, parseOptions } from "./options.ts";
import { run } from "./process.ts";
import { openScratch } from "./scratch.ts";
import { describeSetting } from "./setting.ts";
import { TABLE_HEAD, tableRow } from "./table.ts";
import { ojpackTool } from "./tools/ojpack.ts";
import { peersOnPath } from "./tools/peers.ts";
import { contest } from "./workloads/contest.ts";
import { features } from "./workloads/features.ts";
import { importing } from "./workloads/importing.ts";
import { judging } from "./workloads/judging.ts";
import { onTheKnight } from "./workloads/knight.ts";
import { library } from "./workloads/library.ts";
import { besidePeers } from "./workloads/peers.ts";
import { realClass } from "./workloads/real-class.ts";
import { atScale } from "./workloads/scale.ts";
import { strength } from "./workloads/strength.ts";

const WORKLOADS = [
  ...besidePeers,
  ...onTheKnight,
  ...atScale,
  ...features,
  ...importing,
  ...judging,
  realClass,
  ...library,
  ...strength,
  contest,
];

main(parseOptions(process.argv.slice(2)));

async function main(options: Options): Promise<void> {
  const chosen = WORKLOADS.filter(({ id }) => picomatch.isMatch(id, options.only ?? "*"));
  if (chosen.length === 0) {
    console.error(`No row matches. The rows are ${WORKLOADS.map(({ id }) => id).join(", ")}.`);
    process.exit(2);
  }
  await skipPythonShim();
  const bench: Bench = {
    cli: options.ojpack,
    ojpack: ojpackTool(options.ojpack),
    peers: peersOnPath().filter(({ name }) => options.peers && (options.peer?.includes(name) ?? true)),
    repeat: options.repeat,
    patienceSeconds: options.patience,
    scratch: openScratch(options.keep),
    testlib: options.testlib,
    contest: options.contest,
    sources: options.sources,
    baseline: options.baseline,
  };
  console.log(`${await describeSetting(bench)}\n\n${TABLE_HEAD}`);
  for (const workload of chosen) console.log(tableRow(workload, await attempt(bench, workload)));
}

async function attempt(bench: Bench, { id, needs, measure }: Workload): Promise<Result> {
  if (needs && !bench[needs]) return { ours: `skipped: needs \`--${needs}\`` };
  try {
    return await measure(bench);
  } catch (cause) {
    console.error(`${id} failed: ${cause}`);
    process.exitCode = 1;
    return { ours: "**failed**" };
  }
}

/** A version manager's shim would slow every Python run of the peers. */
async function skipPythonShim(): Promise<void> {
  const { stdout } = await run(["python3", "-c", "import sys; print(sys.executable, end='')"]);
  process.env.PATH = dirname(stdout) + delimiter + process.env.PATH;
}
