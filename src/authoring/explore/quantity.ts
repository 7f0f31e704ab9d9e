export const QUANTITY_KINDS = [
  "count",
  "cases",
  "single",
  "numbers",
  "characters",
  "words",
  "permutation",
  "parents",
  "graph",
  // Characters at set places of a string or grid.
  "marks",
] as const;

/** Something that a pin can name. */
export interface Quantity {
  /** As a pin spells it. */
  name: string;
  /** A "single" number stands once in an input or in a test case, and "numbers" stand in a list. */
  kind: (typeof QUANTITY_KINDS)[number];
  /** The lowest bound seen, and the widest range, both rounded. */
  low: number;
  width: number;
  /** Its upper bound comes from an earlier value, as for k in 1..n. */
  follows: boolean;
  /** It is a count that shares a limit with an earlier one, as w does where h × w is limited. */
  sharesLimit: boolean;
  /** The pin without which a long list of it is seldom valid. */
  needs?: string;
  /** It stands on a graph's edges. */
  isWeight: boolean;
  /** It stands in the rows of a grid or matrix. */
  isInRows: boolean;
  /**
   * The name that follows it on its line. That is its own name if a line holds it exactly twice, as for a point or an
   * edge.
   */
  next?: string;
  /** For characters. */
  alphabet?: string;
}
