import { relative } from "node:path";
import type { BuildResult, Published } from "../../model/documents.ts";
import { formatExactSize } from "../../model/exact-size.ts";
import type { Judgement } from "../../model/judgement.ts";
import { formatTime } from "../../model/units.ts";
import { explainFailure } from "./explain.ts";
import { formatGrid } from "./grid.ts";
import { type Look, mark } from "./look.ts";
import { inertName, plural } from "./text.ts";

const MOST_EXPLAINED = 3;
const MOST_NAMED = 8;

export function showBuild(look: Look, build: BuildResult): string[] {
  const { title = "", limits, tests, solutions } = build;
  if (!limits) return [];
  const facts = [
    formatTime(limits.timeMs),
    formatExactSize(limits.memoryKiB),
    ...(tests.length ? [plural(tests.length, "test")] : []),
  ];
  const heading = `${look.paint("bold", inertName(title))}  ${look.paint("dim", facts.join(", "))}`;
  const isGood = ({ asExpected }: Judgement): boolean => asExpected === true;
  const grid =
    tests.length > 0 && solutions.length > 0 ? formatGrid(look, solutions, tests, { byFolder: true, isGood }) : [];
  const surprises = solutions.filter((one) => !isGood(one) && one.verdict !== "AC" && one.verdict !== "CE");
  const explained = surprises.slice(0, MOST_EXPLAINED).map((one) => explainFailure(look, one));
  return paragraphs([[heading], grid, summarise(look, build), ...explained]);
}

export function paragraphs(blocks: string[][]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ["", ...block]));
}

function summarise(look: Look, { solutions, tests, timeLimits, published, report }: BuildResult): string[] {
  const lines: string[] = [];
  const good = mark(look, true);
  const crossCheck = solutions.find(({ isOracle }) => isOracle);
  if (crossCheck?.asExpected) {
    const count = crossCheck.tests.length;
    lines.push(
      `${good} reference and oracle agree on ${count === tests.length ? "all" : `${count} of`} ${plural(tests.length, "test")}`,
    );
  }
  if (solutions.length > 0 && solutions.every(({ asExpected }) => asExpected)) {
    lines.push(`${good} every solution gets its declared verdict`);
  }
  // Both ends work as the limit: a run that takes exactly the limit passes.
  const [lowestMs, highestMs] = [Math.ceil(timeLimits?.aboveMs ?? 0), Math.ceil(timeLimits?.belowMs ?? 0) - 1];
  if (lowestMs <= highestMs) {
    const slowest = `slowest accepted solution: ${formatTime(lowestMs)}`;
    lines.push(`${good} ${slowest}; fastest too-slow solution: over ${formatTime(highestMs)}`);
  }
  if (published) {
    const { written, removed } = published;
    const changes = [written > 0 && `${plural(written, "file")} written`, removed > 0 && `${removed} removed`].filter(
      Boolean,
    );
    lines.push(`${good} tests/ is up to date${changes.length > 0 ? `: ${changes.join(", ")}` : ""}`);
    lines.push(...describeChanges(published, report).map((line) => `  ${look.paint("yellow", line)}`));
  }
  return report ? [...lines, `${good} wrote ${showPath(report)}`] : lines;
}

function describeChanges({ changed, replaced, olderPages = [] }: Published, report: string | undefined): string[] {
  const list = (names: string[]): string => {
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more (--json lists all)` : "";
    return names.slice(0, MOST_NAMED).map(inertName).join(", ") + more;
  };
  const older = olderPages.filter((page) => page !== report).map(showPath);
  return [
    changed && `contents changed: ${list(changed)}`,
    replaced && `contents changed: ${list(replaced.fresh)} in place of ${list(replaced.old)}`,
    replaced && 'to keep generated tests after a rename, add "seed: OLD_GROUP/OLD_NAME" to their entry',
    older.length > 0 && `these pages are older than the package: ${list(older)}`,
  ].filter((line) => typeof line === "string");
}

/** The path, relative to the current folder if the file is inside that folder. */
export function showPath(location: string): string {
  const path = relative(".", location);
  return inertName(path.startsWith("..") ? location : path || ".");
}
