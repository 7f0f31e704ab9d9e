import { basename, dirname } from "node:path";
import { type Judgement, shownVerdict, type TestResult } from "../../model/judgement.ts";
import { formatScore, formatSize, formatTime } from "../../model/units.ts";
import { type Look, mark, paintVerdict, VERDICT_COLOURS } from "./look.ts";
import { inertName, tabulate, widest } from "./text.ts";

const FEWEST_CELLS = 12;

export interface GridOptions {
  /** List names under their folders. */
  byFolder?: boolean;
  /** Whether a row is as it should be. */
  isGood(judgement: Judgement): boolean;
}

/** A row for each solution: its verdict, its worst time and memory against the limits, and a cell for each test. */
export function formatGrid(
  look: Look,
  judgements: Judgement[],
  tests: { name: string }[],
  options: GridOptions,
): string[] {
  const heading = [
    "",
    "",
    "",
    judgements.some(({ score }) => score !== undefined) ? "score" : "",
    "time",
    "",
    "memory",
    "",
  ];
  const rows: { cells: string[]; judgement?: Judgement }[] = [
    { cells: heading.map((text) => look.paint("dim", text)) },
  ];
  const byFolder = options.byFolder && look.live;
  let folder = "";
  for (const judgement of judgements) {
    const { path, score } = judgement;
    const verdict = shownVerdict(judgement);
    if (byFolder && dirname(path) !== folder) {
      folder = dirname(path);
      rows.push({ cells: [look.paint("dim", `${inertName(folder)}/`)] });
    }
    const notes = [judgement.isOracle && "own limits", judgement.runtime].filter(Boolean).join(", ");
    const name = inertName(byFolder ? basename(path) : path) + (notes && look.paint("dim", ` (${inertName(notes)})`));
    const status = mark(
      look,
      options.isGood(judgement) || (verdict === "partial" && judgement.asExpected === undefined && verdict),
    );
    const points = score === undefined ? "" : formatScore(score);
    rows.push({
      judgement,
      cells: [status, name, paintVerdict(look, verdict), points, ...formatUsage(look, judgement)],
    });
  }
  const lines = tabulate(
    rows.map(({ cells }) => cells),
    [3, 4, 5, 6, 7],
  );
  const left = widest(lines.filter((_, index) => (rows[index]?.cells.length ?? 0) > 1));
  const perCell = Math.max(1, Math.ceil(tests.length / Math.max(FEWEST_CELLS, look.columns - left - 3)));
  const title = look.paint("dim", perCell > 1 ? `tests (${perCell} in each cell)` : "tests");
  return rows.map(({ cells, judgement }, index) => {
    const line = lines[index] as string;
    if (cells.length === 1) return line;
    const strip = judgement ? formatStrip(look, judgement, tests, perCell) : title;
    return `${line}${" ".repeat(left - widest([line]))}  ${strip}`.trimEnd();
  });
}

/** Time, its share of the limit, memory, and its share. */
export function formatUsage(look: Look, { tests, limits }: Pick<Judgement, "tests" | "limits">): string[] {
  // Output files use no time and no memory.
  if (tests.every(({ cpuMs, memoryKiB }) => cpuMs + memoryKiB === 0)) return ["", "", "", ""];
  const slowest = tests.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a));
  // The wall clock stopped it, so its CPU time does not explain the verdict.
  const idle = slowest.cpuMs <= limits.timeMs && tests.some(({ verdict }) => verdict === "TLE");
  const largest = tests.reduce((a, b) => (b.memoryKiB > a.memoryKiB ? b : a));
  const share = (used: number, limit: number): string =>
    look.paint(used > limit ? "red" : used > 0.8 * limit ? "yellow" : "dim", `${Math.round((100 * used) / limit)}%`);
  const cut = (result: TestResult, verdict: string): string =>
    result.stopped && result.verdict === verdict ? ">" : "";
  const time = formatTime(slowest.cpuMs < 1000 ? slowest.cpuMs : Math.round(slowest.cpuMs / 10) * 10);
  return [
    idle ? time : cut(slowest, "TLE") + time,
    idle ? look.paint("red", "idle") : share(slowest.cpuMs, limits.timeMs),
    cut(largest, "MLE") + formatSize(largest.memoryKiB),
    share(largest.memoryKiB, limits.memoryKiB),
  ];
}

/** A failed test is shown as the first letter of its verdict. A test that was not run is left blank. */
function formatStrip(
  look: Look,
  { tests: results, limits }: Judgement,
  tests: { name: string }[],
  perCell: number,
): string {
  const byName = new Map(results.map((result) => [result.name, result]));
  let strip = "";
  for (let start = 0; start < tests.length; start += perCell) {
    const covered = tests.slice(start, start + perCell).flatMap(({ name }) => byName.get(name) ?? []);
    const failures = covered.map(shownVerdict).filter((verdict) => verdict !== "AC");
    const failure = failures.find((verdict) => verdict !== "partial") ?? failures[0];
    const slow = covered.some(({ cpuMs }) => cpuMs > limits.timeMs / 2);
    if (failure) strip += look.paint("bold", look.paint(VERDICT_COLOURS[failure], failure.charAt(0)));
    else if (covered.length > 0) strip += look.live ? look.paint(slow ? "yellow" : "green", "▪") : ".";
    else strip += look.live ? look.paint("dim", "·") : " ";
  }
  return strip;
}
