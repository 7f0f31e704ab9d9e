import { z } from "zod";
import type { Problem } from "../../model/problem.ts";
import { sum } from "../../model/sum.ts";
import { asChecker, builtin, toolAt } from "../judges/checkers.ts";
import { readSettings, refuse } from "../judges/settings.ts";
import { type StatedSubtask, type StatedTest, statedProblem } from "../judges/stated.ts";
import type { PackageFolder } from "../package-folder.ts";
import { answerOf, testsIn } from "../test-files.ts";
import { nonNegative, positive } from "../yaml/fields.ts";

const file = "config.yml";
const LIBRARY = "interactive_lib.cpp";
const FULL_SCORE = 100;

const schema = z.record(
  z.string(),
  z.looseObject({ timeLimit: positive, memoryLimit: positive, score: nonNegative, subtaskId: nonNegative }).partial(),
);

export function readLuogu(folder: PackageFolder): Problem | undefined {
  const config = readSettings(folder, file, schema);
  if (!config) return undefined;
  for (const name of Object.keys(config)) folder.require(name, "the test", { file });
  const bySubtask = new Map<number, StatedTest[]>();
  for (const pair of testsIn(folder, ".")) {
    const [input, answer] = [pair.input.path, answerOf(folder, pair)?.path];
    const { timeLimit, memoryLimit, score, subtaskId = 0 } = { ...config[answer ?? ""], ...config[input] };
    if (!bySubtask.has(subtaskId)) bySubtask.set(subtaskId, []);
    bySubtask.get(subtaskId)?.push({ input, answer, timeMs: timeLimit, memoryKiB: memoryLimit, points: score });
  }
  const subtasks = [...bySubtask]
    .sort(([a], [b]) => a - b)
    .map(([id, tests]): StatedSubtask => {
      return { name: `subtask${id}`, aggregation: "sum", points: sum(tests.map(({ points }) => points)), tests };
    });
  checkScores(folder, [...bySubtask.values()].flat());
  const isInteractive = folder.find(LIBRARY) !== undefined;
  if (folder.peek(LIBRARY).trim()) refuse(folder, "a library that joins every solution", LIBRARY);
  const tool = isInteractive || folder.find("checker.cpp") ? toolAt(folder, "checker.cpp", "testlib", file) : undefined;
  return statedProblem(folder, {
    format: "luogu",
    file,
    subtasks: withMinimums(folder, subtasks),
    checker: (isInteractive ? undefined : asChecker(tool)) ?? builtin({ by: "lines" }),
    interactor: isInteractive ? tool : undefined,
  });
}

/** Luogu does not document the score that it fills in. */
function checkScores(folder: PackageFolder, tests: StatedTest[]): void {
  const unscored = tests.filter(({ points }) => points === undefined);
  if (unscored.length === tests.length) {
    folder.warn("no-scores", "no test has a score, so a solution must pass them all", { file });
  } else if (unscored.length > 0) {
    folder.error("missing-key", `${unscored[0]?.input} has no score, though other tests have; give it one`, { file });
  }
}

/**
 * Only Luogu's site knows whether a subtask sums its tests or takes their minimum. With the minimum, each test carries
 * the subtask's whole score. So the rules can be deduced only if exactly one choice makes the total 100.
 */
function withMinimums(folder: PackageFolder, subtasks: StatedSubtask[]): StatedSubtask[] {
  const excess = sum(subtasks.map(({ points }) => points)) - FULL_SCORE;
  const worthOf = ({ tests }: StatedSubtask): number => tests[0]?.points ?? 0;
  const candidates = subtasks.filter(
    (each) => each.points > worthOf(each) && each.tests.every(({ points }) => points === worthOf(each)),
  );
  if (excess <= 0 || candidates.length === 0) return subtasks;
  const choices = choicesAddingUpTo(
    excess,
    candidates.map((each) => each.points - worthOf(each)),
  );
  const [choice, rival] = choices;
  if (!choice || rival) {
    const cause = `the scores add up to ${excess + FULL_SCORE}, and the file cannot say which subtasks take their minimum`;
    folder.error("unknown-scoring", `${cause}. Change the scores so that they add up to ${FULL_SCORE}`, { file });
    return subtasks;
  }
  const chosen = candidates.filter((_, index) => choice.includes(index));
  const names = chosen.map(({ name }) => name).join(", ");
  folder.warn("assumed-minimum", `the total is ${FULL_SCORE} only if the worst test decides in ${names}`, { file });
  return subtasks.map((each) =>
    chosen.includes(each) ? { ...each, aggregation: "min", points: worthOf(each) } : each,
  );
}

const MAX_TOTALS = 10_000;

/** At most two sets of indices whose values have this sum. None where there are too many sums to try. */
function choicesAddingUpTo(target: number, values: number[]): number[][] {
  const byTotal = new Map<number, number[][]>([[0, [[]]]]);
  for (const [index, value] of values.entries()) {
    if (byTotal.size > MAX_TOTALS) return [];
    for (const [total, choices] of [...byTotal].filter(([total]) => total + value <= target)) {
      const longer = choices.map((choice) => [...choice, index]);
      byTotal.set(total + value, [...(byTotal.get(total + value) ?? []), ...longer].slice(0, 2));
    }
  }
  return byTotal.get(target) ?? [];
}
