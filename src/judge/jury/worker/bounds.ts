import type { BoundReach } from "../../../model/judgement.ts";

export type Bounds = Omit<BoundReach, "group">[];

/**
 * Joins the reports of many inputs. Each value was compared with the bounds that applied to it in its own input. So a
 * bound that depends on other values counts as reached as soon as any input meets it.
 */
export function mergeBounds(reports: Bounds[]): Bounds {
  const merged = new Map<string, Bounds[number]>();
  for (const bound of reports.flat()) {
    const known = merged.get(bound.name) ?? bound;
    merged.set(bound.name, {
      name: bound.name,
      low: Number(bound.low) < Number(known.low) ? bound.low : known.low,
      high: Number(bound.high) > Number(known.high) ? bound.high : known.high,
      reachedLow: known.reachedLow || bound.reachedLow,
      reachedHigh: known.reachedHigh || bound.reachedHigh,
    });
  }
  return [...merged.values()];
}
