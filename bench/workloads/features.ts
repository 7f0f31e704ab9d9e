// Whether each feature grows with its job. The programs are cheap, so that ojpack's own work shows.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AuditResult, JudgeResult } from "../../src/model/documents.ts";
import { EXPORT_FORMATS } from "../../src/model/options.ts";
import { type Bench, newFolder, type Result, timesTheCost, type Workload } from "../bench.ts";
import { alternate, costRatio, duration, rounded } from "../figures.ts";
import { type Files, writeFiles } from "../files.ts";
import { builtPackage } from "../machine.ts";
import { judgeRight, withPeak } from "../own.ts";
import { auditedFiles, bookletFiles, classFiles, manyTestsFiles, passesFiles } from "../packages/features.ts";
import { run } from "../process.ts";
import { ojpack } from "../tools/ojpack.ts";
import type { Place } from "../tools/tool.ts";

/** Each target is the growth of the job, and a tenth more. */
export const features: Workload[] = [
  {
    id: "booklet",
    title: "A booklet of 26 problems in two languages",
    target: timesTheCost(9.5),
    measure: async (bench) => growth(await booklet(bench, 26), "3 problems", await booklet(bench, 3)),
  },
  {
    id: "class-1000",
    title: "A class of 1,000 on two problems, with ranking, feedback, similar pairs and report",
    target: timesTheCost(11),
    measure: async (bench) =>
      growth(await markByCommand(bench, 1000), "a class of 100", await markByCommand(bench, 100)),
  },
  {
    id: "class-api",
    title: "The same class through `ojpack/api`",
    target: timesTheCost(11),
    measure: async (bench) =>
      costRatio(await markByLibrary(bench, 1000), "a class of 100", await markByLibrary(bench, 100)),
  },
  {
    id: "export-many",
    title: "Exporting 20,000 scored tests, in the format that grows most",
    target: timesTheCost(11),
    measure: exportMany,
  },
  {
    id: "audit-large",
    title: "`audit` with tests of 10 MB",
    target: timesTheCost(11),
    measure: async (bench) => growth(await audit(bench, 1_000_000), "tests of 1 MB", await audit(bench, 100_000)),
  },
  { id: "second-pass", title: "Judging 500 tests with `passes: 2`", target: timesTheCost(2.2), measure: secondPass },
];

interface Cost {
  seconds: number;
  peakMb: number;
}

function growth(large: Cost, name: string, small: Cost): Result {
  const show = ({ seconds, peakMb }: Cost): string => `${duration(seconds)}, ${rounded(peakMb)} MB`;
  return { ours: show(large), against: `${name} ${show(small)}`, figure: large.seconds / small.seconds };
}

async function costOf<Output>(bench: Bench, place: Place, args: string[], statuses?: number[]): Promise<Output & Cost> {
  const start = performance.now();
  const output = await withPeak<Output>(bench, place, args, statuses);
  return { ...output, seconds: (performance.now() - start) / 1000 };
}

/** Built beforehand: the fixed cost of compiling would flatter a ratio. */
async function built(bench: Bench, name: string, files: Files, folder = "."): Promise<Place> {
  const place = { cwd: newFolder(bench, `ojpack/${name}`), env: (await builtPackage(bench, bench.ojpack)).place.env };
  writeFiles(place.cwd, files);
  await ojpack(bench.cli, ["build", "-C", folder], place);
  return place;
}

async function booklet(bench: Bench, problems: number): Promise<Cost> {
  const place = await built(bench, "booklet", bookletFiles(problems));
  const cost = await costOf<object>(bench, place, ["statement"]);
  const page = readFileSync(join(place.cwd, "out/booklet.en.html"), "utf8");
  assert.equal(page.match(/<section class="problem"/g)?.length, problems);
  return cost;
}

/** With the class's sources compiled. */
async function classOf(bench: Bench, size: number): Promise<Place> {
  const place = await built(bench, "class", classFiles(size), "contest");
  const firstTen = readdirSync(join(place.cwd, "class")).slice(0, 10);
  const paths = firstTen.map((name) => `class/${name}`);
  await ojpack(bench.cli, ["judge", ...paths, "-C", "contest"], { ...place, statuses: [1] });
  return place;
}

async function markByCommand(bench: Bench, size: number): Promise<Cost> {
  const place = await classOf(bench, size);
  const results = ["--ranking=marks.xlsx", "--feedback=pages", "--similar", "--report"];
  const marked = await costOf<JudgeResult>(bench, place, ["judge", "class", "-C", "contest", ...results], [1]);
  assertMarked(marked, place, size);
  return marked;
}

async function markByLibrary(bench: Bench, size: number): Promise<number> {
  const place = await classOf(bench, size);
  const script = `import { judge } from ${JSON.stringify(join(dirname(bench.cli), "api/index.js"))};
    const results = { ranking: "marks.xlsx", feedback: "pages", similar: true, report: true };
    console.log(JSON.stringify(await judge({ package: "contest", paths: ["class"], sandbox: "required", ...results })));`;
  const { stdout, seconds } = await run([process.execPath, "--input-type=module", "--eval", script], place);
  assertMarked(JSON.parse(stdout), place, size);
  return seconds;
}

function assertMarked({ ranking, similar, report }: JudgeResult, { cwd }: Place, size: number): void {
  assert.equal(ranking?.filter(({ total }) => total === 200).length, 0.8 * size);
  assert.equal(readdirSync(join(cwd, "pages")).length, size);
  assert(similar?.length && report);
}

async function exportMany(bench: Bench): Promise<Result> {
  const many = await built(bench, "many", manyTestsFiles(20_000));
  const few = await built(bench, "many", manyTestsFiles(2000));
  const results: Result[] = [];
  for (const format of EXPORT_FORMATS) {
    const exportFrom = (place: Place): Promise<Cost> => costOf<object>(bench, place, ["export", format]);
    const result = growth(await exportFrom(many), "2,000 tests", await exportFrom(few));
    results.push({ ...result, ours: `\`${format}\` ${result.ours}` });
  }
  return results.reduce((worst, result) => (Number(result.figure) > Number(worst.figure) ? result : worst));
}

async function audit(bench: Bench, numbers: number): Promise<Cost> {
  const place = await built(bench, "audited", auditedFiles(numbers));
  const audited = await costOf<AuditResult>(bench, place, ["audit"], [0, 1]);
  assert(audited.killed > 0);
  return audited;
}

async function secondPass(bench: Bench): Promise<Result> {
  const tests = 500;
  const judging = async (passes: number): Promise<() => Promise<number>> => {
    const place = await built(bench, "passes", passesFiles(tests, passes));
    return async () => (await judgeRight(bench, place, ["solutions/add.c"], tests)).seconds;
  };
  const [two, one] = await alternate(bench.repeat, await judging(2), await judging(1));
  return costRatio(two, "one pass", one);
}
