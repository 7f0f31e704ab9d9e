import type { Variation } from "../../authoring/explore/vary.ts";
import type { Random } from "../../authoring/random/random.ts";
import type { GuidedSearch } from "../search/explore/guided-search.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";

const COPIES = { least: 16, most: 30_000 };
/** In a larger input, one element seldom decides the answer. */
const MOST_BYTES = 300;
const LITERAL_SHARE = 0.6;

/**
 * A small input of the guided search, with up to `most` copies of one element. There are often a few more than a number in the
 * guide's source, which may be the size of an array, or the point at which a loop gives up.
 */
export function planCopies({ ready }: GuidedSearch, random: Random, most: number): Variation | undefined {
  const kinds = [...(ready?.explorer.parents.values() ?? [])]
    .map((parents) => parents.flatMap(({ text, bytes }) => (text !== undefined && bytes <= MOST_BYTES ? text : [])))
    .filter(({ length }) => length > 0);
  const limit = Math.min(most, COPIES.most);
  if (!ready || kinds.length === 0 || limit < COPIES.least) return undefined;
  const literals = ready.guide.dictionary.numbers.map(Number).filter((one) => one >= COPIES.least && one < limit);
  const copies = Math.ceil(
    literals.length > 0 && random.chance(LITERAL_SHARE)
      ? random.pick(literals) * random.real(1, 1.5)
      : COPIES.least * (limit / COPIES.least) ** random.real(),
  );
  return { seed: random.int(0, LARGEST_SEED), input: random.pick(random.pick(kinds)), copies };
}
