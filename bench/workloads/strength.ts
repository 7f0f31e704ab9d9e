import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyMutant } from "../../src/languages/mutants/mutant.ts";
import { mutate } from "../../src/languages/mutants/mutate.ts";
import { type Bench, type Result, timesFaster, type Workload } from "../bench.ts";
import { alternate, rounded, speedUp } from "../figures.ts";
import { writeFiles } from "../files.ts";
import { buildPackage, copyOf, handIn } from "../own.ts";
import { right, tinyTests } from "../packages/reverse.ts";
import { load } from "../packages/source.ts";
import { shell } from "../process.ts";
import { type Judged, ojpack } from "../tools/ojpack.ts";

export const strength: Workload[] = [
  { id: "stress", title: "`stress`, with C++ on both sides", target: timesFaster(10), measure: stress },
  { id: "audit", title: "`audit` of `examples/couriers`", target: timesFaster(5), measure: audit },
];

async function stress(bench: Bench): Promise<Result> {
  const [reference, candidate] = [right("vector"), right("stack")];
  const place = await buildPackage(bench, { ...tinyTests(2), solutions: [reference, candidate] });
  const [trusted, tried] = [bench.ojpack.solutionPath(reference), bench.ojpack.solutionPath(candidate)];
  // The generator's inputs have 5 numbers; the grammar's have as many on average.
  writeFiles(place.cwd, { "validators/grammar.ts": load("reverse/grammar.ts").text });
  appendFileSync(join(place.cwd, "problem.yaml"), "constants: { max_n: 9 }\n");
  await ojpack(bench.cli, ["build"], place);
  const sources = Object.entries({ generate: "generators/generate.cpp", trusted, tried });
  await shell(sources.map(([name, source]) => `g++ -O2 ${source} -o ../${name}`).join("\n"), place);
  const rounds = 500;
  const loop = `cd ..; for seed in {1..${rounds}}; do
    ./generate $seed > input; ./trusted < input > expected; ./tried < input > actual; cmp expected actual; done`;
  const [ours, theirs] = await alternate(
    bench.repeat,
    async () => {
      const { runs, seconds } = await ojpack<{ runs: number }>(bench.cli, ["stress", tried, "--time=5"], place);
      return runs / seconds;
    },
    async () => rounds / (await shell(loop, place)).seconds,
  );
  return {
    ours: `${rounded(ours)} inputs a second`,
    against: `a shell loop ${rounded(theirs)}`,
    figure: ours / theirs,
  };
}

async function audit(bench: Bench): Promise<Result> {
  const place = await copyOf(bench, "couriers", "examples/couriers");
  await ojpack(bench.cli, ["build"], place);
  const mayFail = { ...place, statuses: [0, 1] };
  const audited = await ojpack<{ mutants: number; killed: number }>(bench.cli, ["audit"], mayFail);
  assert(audited.killed > 0, "no mutant was killed");
  const text = readFileSync(join(place.cwd, "solutions/reference.cpp"), "utf8");
  const mutants = await mutate(text, "cpp");
  const entries = mutants.map((mutant) => ({ name: "mutant.cpp", text: applyMutant(text, mutant) }));
  const { submissions, seconds } = await ojpack<Judged>(bench.cli, ["judge", handIn(bench, entries), "--all"], mayFail);
  assert.equal(submissions.length, entries.length);
  return speedUp(audited.seconds, `\`judge --all\` on its ${entries.length} mutants`, seconds);
}
