import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { OutputFile, PackedProblem, PackedTest, Subtask } from "../../model/packed.ts";
import type { AdapterSpec, Counting, Term } from "./adapter/adapter.ts";
import { isOwnTest } from "./subtasks.ts";

/** A test at one place in an export. A test that several subtasks share has several places. */
export interface ExportedCase {
  test: PackedTest;
  counting: Counting;
  worth: number;
}

/** A test that is repeated in a subtask because of a dependency must pass; its partial credit does not count. */
export function countingIn(subtask: Subtask, test: PackedTest): Counting {
  if (subtask.points === 0 || !isOwnTest(subtask, test)) return "verdict";
  return subtask.aggregation === "all" ? "all" : "share";
}

export function termOf({ test, counting, worth }: ExportedCase, place: number, padding = 0): Term {
  return [checksum(test), place, counting, worth, padding];
}

/**
 * For a judge that gives a checker only a test's files. Gives each case's answer file, and how the adapter recognises
 * the case. If one test counts in two ways, extra line ends make its two answer files differ.
 */
export function termsByFiles(
  { credit }: PackedProblem,
  cases: ExportedCase[],
): { terms: Term[]; answers: OutputFile["content"][] } {
  const terms = new Map<string, Term>();
  const answers = cases.map((item) => {
    const { input, answer } = item.test;
    if (!credit) return answer;
    for (let padding = 0; ; padding++) {
      const key = `${input.hash} ${answer.size + padding}`;
      const term = termOf(item, answer.size + padding, padding);
      if (String(terms.get(key) ?? term) !== String(term)) continue;
      terms.set(key, term);
      return padding ? Buffer.concat([readFileSync(answer.location), Buffer.alloc(padding, "\n")]) : answer;
    }
  });
  return { terms: [...terms.values()], answers };
}

/** The most points that each test may get. The adapter checks absolute points against these. */
export function ceilings({ tests, checker, interactor, mayScore }: PackedProblem): AdapterSpec["ceilings"] {
  const isAbsolute = [checker, interactor].some((tool) => tool?.convention === "icpc" || tool?.points === "absolute");
  return isAbsolute && mayScore ? tests.flatMap((test) => (test.worth ? [[checksum(test), test.worth]] : [])) : [];
}

const checksums = new WeakMap<PackedTest, number>();

function checksum(test: PackedTest): number {
  const sum = checksums.get(test) ?? crc32(readFileSync(test.input.location));
  checksums.set(test, sum);
  return sum;
}
