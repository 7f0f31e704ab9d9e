import type { PackedProblem, PackedTest, Subtask } from "../../model/packed.ts";
import { worths } from "../writing/subtasks.ts";
import { countingIn, type ExportedCase } from "../writing/terms.ts";
import { tag } from "./write-xml.ts";

type Case = ExportedCase & { group?: string; points?: number };

/**
 * In Polygon, a test belongs to one group. A subtask that holds all tests of another subtask gets a dependency on it.
 * Other shared tests are repeated.
 */
export function layOutTests({ tests, subtasks, credit }: PackedProblem): { cases: Case[]; groups: string[] } {
  if (subtasks.length === 0)
    return { cases: tests.map((test) => ({ test, counting: "verdict", worth: 0 })), groups: [] };
  const laidOut = subtasks.map((subtask, place) => {
    const { name, points, aggregation, prerequisites } = subtask;
    const isSum = aggregation === "sum";
    const held = isSum || credit ? [] : heldBy(subtask, subtasks.slice(0, place));
    const borrowed = new Set(held.flatMap((other) => other.tests));
    const each = isSum ? worths(subtask) : [];
    const cases = subtask.tests
      .map(
        (test, index): Case => ({
          test,
          group: name,
          points: each[index],
          worth: each[index] ?? points,
          counting: countingIn(subtask, test),
        }),
      )
      .filter(({ test }) => !borrowed.has(test));
    const dependencies = [...new Set([...prerequisites, ...held])].map((other) =>
      tag("dependency", { group: other.name }),
    );
    const attributes = {
      "feedback-policy": "complete",
      name,
      points: isSum ? undefined : points,
      "points-policy": isSum ? "each-test" : "complete-group",
    };
    return {
      cases,
      group: tag("group", attributes, dependencies.length > 0 ? [tag("dependencies", {}, dependencies)] : []),
    };
  });
  return { cases: laidOut.flatMap(({ cases }) => cases), groups: laidOut.map(({ group }) => group) };
}

/** The earlier subtasks whose tests it includes, as long as it keeps a test of its own. */
function heldBy({ tests, prerequisites }: Subtask, earlier: Subtask[]): Subtask[] {
  const own = new Set(tests);
  const held = earlier.filter(
    (other) =>
      other.tests.every((test) => own.has(test)) && other.prerequisites.every((one) => prerequisites.includes(one)),
  );
  return new Set(held.flatMap((other) => other.tests)).size < own.size ? held : [];
}

export function testElements(cases: Case[]): string[] {
  const seen = new Set<PackedTest>();
  return cases.map(({ test, group, points }) => {
    const sample = test.group === "sample" && !seen.has(test) ? "true" : undefined;
    seen.add(test);
    return tag("test", { description: test.description ?? test.name, group, method: "manual", points, sample });
  });
}
