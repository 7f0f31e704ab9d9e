/**
 * The ways to a large input: a theme at the largest or the middle size; many copies of elements of a small input, any
 * or for a cut-off; or the pattern that gave the most time, the most steps or the highest answer on smaller inputs.
 */
export const METHODS = ["large", "middle", "copied", "cut-off", "time", "steps", "answer"] as const;
export type Method = (typeof METHODS)[number];

/**
 * Each one's part of the time, against 1 for the small inputs. Where a suspect is slow to start, smaller inputs save
 * little, and only its time can guide a search.
 */
const WEIGHTS: Record<Method, { quick: number; slow: number }> = {
  large: { quick: 0.55, slow: 0.55 },
  middle: { quick: 0.25, slow: 0.1 },
  copied: { quick: 0.35, slow: 0.1 },
  "cut-off": { quick: 0.2, slow: 0.05 },
  time: { quick: 0.2, slow: 0.35 },
  steps: { quick: 0.25, slow: 0.35 },
  answer: { quick: 0.2, slow: 0.15 },
};
const NEAR_LIMIT: Partial<Record<Method, number>> = { large: 1.6, time: 0.8, steps: 0.8 };
const WITH_CUT_OFF = { possible: 0.6, likely: 1.1 };
const AFTER_THEMES = 0.3;

/** Of finding a cut-off in the suspect. */
export type Chance = "none" | keyof typeof WITH_CUT_OFF;

/** What the search knows so far. */
interface Signs {
  startsQuickly: boolean;
  isNearLimit: boolean;
  cutOff: Chance;
  hasTriedAllThemes: boolean;
}

export function weightOf(method: Method, { startsQuickly, isNearLimit, cutOff, hasTriedAllThemes }: Signs): number {
  const near = isNearLimit && NEAR_LIMIT[method];
  if (near) return near;
  if (method === "cut-off" && cutOff !== "none" && startsQuickly) return WITH_CUT_OFF[cutOff];
  if (method === "large" && hasTriedAllThemes) return AFTER_THEMES;
  return WEIGHTS[method][startsQuickly ? "quick" : "slow"];
}
