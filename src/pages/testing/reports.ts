import type { RankingRow } from "../../model/contest.ts";
import type { Judgement, TestResult } from "../../model/judgement.ts";
import type { ContestReport, Report } from "../../model/report.ts";

/** Solution 0 passes. Solution s fails test s % 3 with WA, and is not run further. */
export function sampleReport(solutions: number, tests: number): Report {
  const limits = { timeMs: 1000, memoryKiB: 65536 };
  const names = Array.from({ length: tests }, (_, index) => `secret/t${index}`);
  const judgements = Array.from({ length: solutions }, (_, solution): Judgement => {
    const results = names
      .slice(0, solution === 0 ? tests : (solution % 3) + 1)
      .map((name): TestResult => ({ name, verdict: "AC", cpuMs: 5 + solution * 4, wallMs: 20, memoryKiB: 2048 }));
    if (solution > 0) {
      const evidence = {
        input: "1 2\n",
        expected: "0\n3\n",
        actual: "0\n4\n",
        stderr: "debug",
        rejected: { expected: [2, 3], actual: [2, 3] },
      };
      Object.assign(results.at(-1) ?? {}, { verdict: "WA", message: "expected 3, got 4", evidence });
    }
    return { path: `class/s${solution}.cpp`, verdict: solution === 0 ? "AC" : "WA", limits, tests: results };
  });
  return {
    command: "judge",
    title: "Sums",
    limits,
    tests: names.map((name, index) => ({
      name,
      group: "secret",
      input: `input ${index}\n`,
      answer: `answer ${index}\n`,
    })),
    judgements,
    diagnostics: [],
    bounds: [],
  };
}

/** Contestant `s0` solves every problem, and each of the others is solution s of `sampleReport`. */
export function sampleContest(contestants: number, problems: number, tests: number): ContestReport {
  const parts = [..."ABCD"].slice(0, problems).map((label) => ({
    label,
    folder: label.toLowerCase(),
    report: { ...sampleReport(contestants, tests), title: `Problem ${label}` },
  }));
  const ranking = Array.from({ length: contestants }, (_, index): RankingRow => {
    const mark = {
      score: index === 0 ? 100 : 0,
      verdict: index === 0 ? "AC" : "WA",
      path: `class/s${index}.cpp`,
    } as const;
    const marks = Object.fromEntries(parts.map(({ folder }) => [folder, mark]));
    return {
      rank: index === 0 ? 1 : 2,
      contestant: `s${index}`,
      total: mark.score * problems,
      problems: marks,
      notes: [],
    };
  });
  return { command: "judge", title: "Mock", ranking, problems: parts, diagnostics: [] };
}
