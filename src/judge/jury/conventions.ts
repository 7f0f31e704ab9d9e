import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { JuryTool } from "../../model/problem.ts";
import type { Measurement } from "../../sandbox/spec.ts";
import { describeEnding, type Ruling } from "../classify.ts";
import { shorten } from "../excerpt.ts";
import type { JudgeTest } from "../test.ts";

/** Python, Java and Node exit 1 on an uncaught exception and Go exits 2, which testlib's codes would read as WA. */
const UNCAUGHT: [language: RegExp, trace: RegExp][] = [
  [/^py/, /^Traceback \(most recent call last\)/m],
  [/^java$/, /^Exception in thread /m],
  [/script$/, /^Node\.js v\d/m],
  [/^go$/, /^(panic|fatal error): /m],
];
/** testlib's exit code for `_pc(n)` is n plus one of these. */
const PARTIAL_EXIT_BASES = [0, 50];
const TESTLIB_REJECTION = /^(wrong answer|wrong output format|unexpected eof)/;
const MAX_FEEDBACK_BYTES = 64 * 1024 * 1024;

/** How to read the points that a checker or interactor gives. */
export type PointRules = Pick<JuryTool, "points" | "extraCredit">;

export function readTestlibRuling(run: Measurement, language: string, rules: PointRules): Ruling {
  const message = shorten(run.stderr);
  // Both the exit code and the message must show `_pc(n)`: n may be another verdict's code, and a message may quote the output.
  const percent = Number(/^partially correct \((\d+)\)/.exec(message)?.[1]);
  if (PARTIAL_EXIT_BASES.some((base) => run.exitCode === base + percent))
    return credit(percent, message, { ...rules, points: "percent" });
  if (run.exitCode === 0) return { verdict: "AC" };
  if (run.exitCode === 7) return credit(Number(/^points (\S+)/.exec(message)?.[1]), message, rules);
  const rejects = run.exitCode === 1 || run.exitCode === 2;
  const crashed = UNCAUGHT.some(([ids, trace]) => ids.test(language) && trace.test(run.stderr));
  if (TESTLIB_REJECTION.test(message) ? rejects || run.exitCode === 8 : rejects && !crashed) {
    return { verdict: "WA", message: message.replace(/^wrong answer /, "") };
  }
  return failure(run, message);
}

export function readIcpcRuling(run: Measurement, feedbackFolder: string): Ruling {
  const read = (name: string): string | undefined => {
    const location = join(feedbackFolder, name);
    // Links are not followed: through a link, ojpack would read a file that the checker may not read.
    const stats = lstatSync(location, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_FEEDBACK_BYTES ? readFileSync(location, "utf8") : undefined;
  };
  const message = shorten(read("judgemessage.txt") || read("teammessage.txt") || run.stderr);
  if (run.exitCode === 43) return { verdict: "WA", message };
  if (run.exitCode !== 42) return failure(run, message);
  const [points, fraction] = [read("score.txt"), read("score_multiplier.txt")].map((text) =>
    text === undefined ? undefined : Number.parseFloat(text),
  );
  if (Number.isNaN(points) || (fraction !== undefined && !(fraction >= 0 && fraction <= 1))) {
    return { verdict: "JE", message: "wrote a score that is not a number in range" };
  }
  return { verdict: "AC", points, fraction };
}

const UNDECLARED_POINTS: Ruling = { verdict: "JE", message: "gave points, but the package has none (points: none)" };
const FULL_MARKS = { fraction: 1, percent: 100 };

/** Less than full credit is a wrong answer, which may still earn points. */
export function credit(value: number, message: string, { points = "fraction", extraCredit }: PointRules): Ruling {
  if (!(value >= 0 && Number.isFinite(value))) {
    return { verdict: "JE", message: `gave points that are not a number from 0 up: ${message}` };
  }
  if (points === "none") return UNDECLARED_POINTS;
  if (points === "absolute") return { verdict: "AC", points: value, message };
  const fraction = value / FULL_MARKS[points];
  if (fraction <= 1) return fraction === 1 ? { verdict: "AC" } : { verdict: "WA", fraction, message };
  if (extraCredit) return { verdict: "AC", fraction, message };
  return { verdict: "JE", message: describeExcess(value, FULL_MARKS[points], points) };
}

/**
 * Absolute points may not exceed what the test is worth. Under testlib's convention, fewer points are a partly wrong
 * answer.
 */
export function holdToWorth(ruling: Ruling, { worth }: JudgeTest, giver: JuryTool | undefined): Ruling {
  const { points } = ruling;
  if (giver?.points === "none" && (points ?? ruling.fraction) !== undefined) return UNDECLARED_POINTS;
  if (points === undefined || !worth || !giver) return ruling;
  const fraction = Number((points / worth).toFixed(6));
  if (fraction > 1 && !giver.extraCredit) {
    return { verdict: "JE", message: `${giver.program.path} ${describeExcess(points, worth, "absolute")}` };
  }
  // With extra credit there is no full score, so only zero points is a wrong answer.
  const isWrong = giver.convention === "testlib" && (giver.extraCredit ? points === 0 : fraction < 1);
  return { ...ruling, verdict: isWrong ? "WA" : ruling.verdict, fraction };
}

function describeExcess(value: number, fullMarks: number, scale: string): string {
  const advice = `Under "programs" in problem.yaml, set its "points" to the right scale (fraction, percent or absolute), or "extra_credit: true" if a solution may beat the jury`;
  return `gave ${value} points, but full marks are ${fullMarks} (points: ${scale}). ${advice}`;
}

function failure(run: Measurement, message: string): Ruling {
  return { verdict: "JE", message: `failed (${describeEnding(run)})${message && `: ${message}`}` };
}
