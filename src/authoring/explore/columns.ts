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
    const neighbour = quantities.find(({ name }) => name === one.next);
    // Or two lists, each on a line of its own.
    const other = neighbour ?? quantities[place + 1];
    const isAlone = ({ name, next }: Quantity): boolean => !next && !quantities.some((any) => any.next === name);
    if (!isColumn(one) || !isColumn(other) || !(neighbour || (isAlone(one) && isAlone(other)))) return [];
    return { names: [one.name, other.name], areNodes: isNode(one) && isNode(other) };
  });
}
