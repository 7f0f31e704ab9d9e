import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, newFolder, type Result, timesFaster, timesTheCost, type Workload } from "../bench.ts";
import { alternate, costRatio, duration, medianOf, speedUp } from "../figures.ts";
import { writeFiles } from "../files.ts";
import { copyOf, judgeRight } from "../own.ts";
import { salted } from "../packages/source.ts";
import { run, shell } from "../process.ts";
import { type Built, ojpack } from "../tools/ojpack.ts";
import type { Place } from "../tools/tool.ts";

export const onTheKnight: Workload[] = [
  {
    id: "knight-first",
    title: "The knight, first ever build",
    target: timesFaster(2),
    needs: "baseline",
    measure: first,
  },
  { id: "knight-unchanged", title: "The knight, nothing changed", target: timesTheCost(4), measure: unchanged },
  {
    id: "knight-judge",
    title: "The knight, one new `bits/stdc++.h` submission",
    target: timesTheCost(0.5),
    measure: newSubmission,
  },
  { id: "knight-statement", title: "The knight's statements and editorials, as HTML", measure: statements },
];

let built: Promise<{ place: Place; tests: number }> | undefined;

function builtKnight(bench: Bench): NonNullable<typeof built> {
  built ??= copyOf(bench, "knight", ".", false).then(async (place) => {
    const { tests } = await ojpack<Built>(bench.cli, ["build"], place);
    return { place, tests: tests.length };
  });
  return built;
}

async function first(bench: Bench): Promise<Result> {
  const build = async (cli: string): Promise<number> => {
    const { cwd } = await copyOf(bench, "knight", ".", false);
    const env = { OJPACK_CACHE: newFolder(bench, "ojpack/empty-cache") };
    return (await ojpack<Built>(cli, ["build"], { cwd, env })).seconds;
  };
  const [ours, theirs] = await alternate(
    bench.repeat,
    () => build(bench.cli),
    () => build(String(bench.baseline)),
  );
  return speedUp(ours, "0.2.0", theirs);
}

async function unchanged(bench: Bench): Promise<Result> {
  const { place } = await builtKnight(bench);
  writeFiles(place.cwd, { "out/empty.cjs": "" });
  const [ours, empty] = await alternate(
    10 * bench.repeat,
    async () => (await ojpack<Built>(bench.cli, ["build"], place)).seconds,
    async () => (await run([process.execPath, "out/empty.cjs"], place)).seconds,
  );
  return costRatio(ours, "empty `node`", empty);
}

async function newSubmission(bench: Bench): Promise<Result> {
  const { place, tests } = await builtKnight(bench);
  const pruned = readFileSync(join(place.cwd, "solutions/accepted/pruned.cpp"), "utf8");
  const entry = { name: "entry.cpp", text: `#include <bits/stdc++.h>\nvolatile int SALT = 0;\n${pruned}` };
  const byHand = `g++ -O2 out/entry.cpp -o out/entry
    for input in tests/*/*.in; do out/entry < $input > out/output; cmp out/output \${input%.in}.ans; done`;
  const [ours, plain] = await alternate(
    2 + bench.repeat,
    async () => {
      writeFiles(place.cwd, { "out/entry.cpp": salted(entry).text });
      return (await judgeRight(bench, place, ["out/entry.cpp"], tests)).seconds;
    },
    async () => (await shell(byHand, place)).seconds,
  );
  return costRatio(ours, "`g++ -O2` and a shell loop", plain);
}

async function statements(bench: Bench): Promise<Result> {
  const { place } = await builtKnight(bench);
  const render = async (): Promise<number> => (await ojpack<object>(bench.cli, ["statement"], place)).seconds;
  return { ours: duration(await medianOf(2 + bench.repeat, render)) };
}
