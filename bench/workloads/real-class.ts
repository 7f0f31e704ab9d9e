import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { inOrder, stepsFor } from "../../src/sandbox/in-order.ts";
import { type Bench, newFolder, type Result, timesFaster, type Workload } from "../bench.ts";
import { duration, speedUp } from "../figures.ts";
import { compileCommand } from "../floors/compile.ts";
import { spreadOverCores } from "../floors/programs.ts";
import { buildPackage, handIn } from "../own.ts";
import { right, tinyTests } from "../packages/reverse.ts";
import { run } from "../process.ts";
import { type Judged, ojpack } from "../tools/ojpack.ts";
import { CORES } from "../tools/tool.ts";

const SIZE = 80;
const TESTS = 10;

export const realClass: Workload = {
  id: "class-real",
  title: `${SIZE} real contestants' sources, ${TESTS} tests each, on a new machine`,
  target: timesFaster(4),
  needs: "sources",
  measure,
};

async function measure(bench: Bench): Promise<Result> {
  const all = globSync("**/*.cpp", { cwd: bench.sources, absolute: true }).sort();
  assert(all.length >= SIZE, `${bench.sources} has fewer than ${SIZE} .cpp files`);
  const evenlySpread = Array.from({ length: SIZE }, (_, index) => String(all[Math.floor((index * all.length) / SIZE)]));
  const folder = handIn(
    bench,
    evenlySpread.map((path) => ({ name: "entry.cpp", text: readFileSync(path, "utf8") })),
  );
  const { cwd } = await buildPackage(bench, { ...tinyTests(TESTS), solutions: [right("vector")] });
  // They were written for other problems, and some never end on these tests.
  const args = ["judge", folder, "--all", "--time-limit=10ms"];
  const env = { OJPACK_CACHE: newFolder(bench, "ojpack/empty-cache") };
  const { seconds, submissions } = await ojpack<Judged>(bench.cli, args, { cwd, env, statuses: [0, 1] });
  assert.equal(submissions.length, SIZE);
  assert(submissions.filter(({ tests }) => tests.length === TESTS).length > SIZE / 2, "most did not run");

  const sources = globSync("*/entry.cpp", { cwd: folder, absolute: true });
  const compileEach = (into: string, command: (source: string, program: string) => string[]): Promise<unknown> => {
    const compile = (source: string): Promise<unknown> =>
      run(command(source, join(into, String(sources.indexOf(source)))), { statuses: [0, 1] });
    return inOrder(stepsFor(sources, compile), () => CORES);
  };
  const start = performance.now();
  await compileEach(newFolder(bench, "plain"), (source, program) => ["g++", "-O2", source, "-o", program]);
  const plain = (performance.now() - start) / 1000;
  const floor = spreadOverCores("compiling alone", bench, "new", (into, headers) =>
    compileEach(into, (source, program) => compileCommand(headers, source, program)),
  );
  const least = await floor.measure();
  return {
    ...speedUp(seconds, "`g++ -O2` on each", plain),
    floor: { description: `${floor.name} ${duration(least)}`, figure: plain / least },
  };
}
