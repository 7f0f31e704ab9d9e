import { distance } from "fastest-levenshtein";

/** The distance given to a prefix, such as "time" for "time_limit": just worse than two wrong letters. */
const PREFIX_GAP = 2.5;

/** The end of a message that offers the known word nearest to a wrong one; "" where none is near. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const wrong = word.slice(0, 200).toLowerCase();
  const lastPart = wrong.slice(wrong.lastIndexOf("/") + 1);
  let best: string | undefined;
  let bound = Math.max(2, Math.floor(lastPart.length / 3)) + 1;
  for (const candidate of known) {
    const right = candidate.toLowerCase();
    const extended = Math.min(wrong.length, right.length) > 2 && (wrong.startsWith(right) || right.startsWith(wrong));
    const gap = Math.min(distance(wrong, right), extended ? PREFIX_GAP : Number.POSITIVE_INFINITY);
    if (gap < bound && gap < wrong.length) [best, bound] = [candidate, gap];
  }
  return best === undefined ? "" : `; did you mean ${best}?`;
}
