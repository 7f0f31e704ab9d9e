import { formatExactSize } from "../../model/exact-size.ts";
import { type Evidence, shownVerdict, type TestResult } from "../../model/judgement.ts";
import type { Report } from "../../model/report.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { displayed, VERDICT_NAMES } from "../text.ts";

/**
 * What browser.js draws the grid and its details from, as JSON that is safe inside a script element.
 * Every text is a number into `texts`, since a class repeats the same inputs and figures thousands of times.
 */
export function gridData(reports: (Report | undefined)[]): string {
  const numbers = new Map<string, number>();
  const text = (value = ""): number => {
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return numbers.get(value) as number;
  };
  const cell = ({ verdict, cpuMs, memoryKiB, stopped, message, fraction, evidence }: TestResult): number[] => [
    text(shownVerdict({ verdict, fraction })),
    text(`${stopped ? "≥ " : ""}${formatTime(cpuMs)}`),
    text(formatSize(memoryKiB)),
    text(
      [fraction !== undefined && `${Number((fraction * 100).toFixed(1))}% credit`, message].filter(Boolean).join(": "),
    ),
    ...(evidence ? evidenceTexts(evidence).map((part) => text(part)) : []),
  ];

  const testsOf = (report: Report): object[] =>
    report.tests.map(({ name, description, input, answer }) => ({
      name: text(name),
      description: text(description),
      input: text(input),
      answer: text(answer),
    }));
  const solutionsOf = (report: Report): object[] =>
    report.judgements.map(({ path, verdict, message, limits, isOracle, tests: results }) => {
      const byName = new Map(results.map((result) => [result.name, cell(result)]));
      return {
        path: text(isOracle ? `${path} (oracle)` : path),
        verdict: shownVerdict({ verdict, tests: results }),
        message: text(message),
        limits: [formatTime(limits.timeMs), formatExactSize(limits.memoryKiB)],
        cells: report.tests.map(({ name }) => byName.get(name) ?? 0),
      };
    });
  const problems = reports.map((report) => report && { tests: testsOf(report), solutions: solutionsOf(report) });
  const texts = [...numbers.keys()].map(displayed);
  return JSON.stringify({ problems, texts, verdictNames: VERDICT_NAMES }).replaceAll("<", "\\u003c");
}

function evidenceTexts(evidence: Evidence): (string | undefined)[] {
  const { input, expected, actual, stderr, dialogue } = evidence;
  return [input, expected, actual, stderr, marks(evidence), dialogue];
}

/** Where the rejected token lies in the two outputs as they are displayed, in JSON. */
function marks({ rejected, ...texts }: Evidence): string {
  if (!rejected) return "";
  const sides = ["expected", "actual"] as const;
  return JSON.stringify(sides.map((side) => rejected[side].map((at) => displayed(texts[side].slice(0, at)).length)));
}
