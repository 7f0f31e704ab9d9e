import type { Quantity } from "./quantity.ts";

/** Two columns that may belong together. They have one name where a row holds it twice. */
export interface ColumnPair {
  names: string[];
  /** They look like the ends of edges. */
  areNodes: boolean;
}

export function findPairs(quantities: Quantity[]): ColumnPair[] {
  const isColumn = (one: Quantity | undefined): one is Quantity => one?.kind === "numbers" && !one.isWeight;
  const isNode = ({ follows, low }: Quantity): boolean => follows && low >= 0 && low <= 2;
  return quantities.flatMap((one, place) => {
    const other = one.isPaired ? one : quantities[place + 1];
    if (!isColumn(one) || !isColumn(other) || other.isPaired !== one.isPaired) return [];
    return { names: [one.name, other.name], areNodes: isNode(one) && isNode(other) };
  });
}
