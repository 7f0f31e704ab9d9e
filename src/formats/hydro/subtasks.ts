import type { PackedProblem, Subtask } from "../../model/packed.ts";
import { isWhole, totalPoints, wholeProblem, worths } from "../writing/subtasks.ts";
import { countingIn, type ExportedCase } from "../writing/terms.ts";

interface HydroSubtask {
  id: number;
  score: number;
  type: "min" | "sum";
  if?: number[];
  cases: (ExportedCase & { score?: number })[];
}

/** A score too small to be shown, since Hydro rounds a total down to hundredths. */
const TINY_SCORE = 1e-9;

export function hydroSubtasks(problem: PackedProblem): HydroSubtask[] {
  const whole: Subtask = { ...wholeProblem(problem), aggregation: "min" };
  const subtasks = problem.subtasks.length > 0 ? problem.subtasks : [whole];
  // If the total is below 100, Hydro shares the missing points among the subtasks that are worth nothing.
  const nothing = totalPoints({ subtasks }) < 100 ? TINY_SCORE : 0;
  return subtasks.map((subtask, index) => {
    const { points, aggregation, prerequisites } = subtask;
    const each = aggregation === "sum" ? worths(subtask) : [];
    return {
      id: index + 1,
      score: points ? roundedUp(points) : nothing,
      // Hydro skips a "min" subtask that is worth nothing.
      type: aggregation === "sum" || points === 0 ? "sum" : "min",
      ...(prerequisites.length > 0 && { if: prerequisites.map((other) => subtasks.indexOf(other) + 1) }),
      cases: subtask.tests.map((test, place) => ({
        test,
        counting: countingIn(subtask, test),
        worth: each[place] ?? points,
        score: roundedUp(each[place] ?? 0) || undefined,
      })),
    };
  });
}

/** Without rounding up, 12 shares of 100/12 add up to just under 100, and Hydro shows 99.99. */
function roundedUp(points: number): number {
  return isWhole(points) ? Math.round(points) : Number((points + TINY_SCORE).toFixed(9));
}
