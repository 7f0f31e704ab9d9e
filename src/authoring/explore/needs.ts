import type { Inputs } from "../draw/inputs.ts";
import { looseDrawer } from "../draw/loop-drawer.ts";
import { LooseChooser } from "../draw/loose-chooser.ts";
import { Random } from "../random/random.ts";
import { findPairs } from "./columns.ts";
import { withMarks } from "./mark-needs.ts";
import type { Quantity } from "./quantity.ts";

/** Families that meet the usual conditions on a whole list. */
const REMEDIES = ["distinct", "ascending", "descending", "consecutive", "near", "min..min+1"];
const PAIR_REMEDIES = { nodes: ["shuffled-tree", "linked-tree"], points: ["polygon", "circle"] };
const SEEDS = { first: [1, 2], second: [3, 4, 5, 6, 7, 8, 9, 10] };
const SIZE = 60;
const MOST_BYTES = 2 ** 16;
const MOST_LISTS = 10;
/** Redrawing fewer values than this is no trouble. */
const TOLERATED = 4 * SIZE;

/** Where uniform values keep failing a `require`, gives one list, or a pair of columns, the family that fails it least. */
export function withNeeds(inputs: Inputs, quantities: Quantity[]): Quantity[] {
  const counts = quantities
    .filter(({ kind }) => kind === "count" || kind === "cases")
    .map(({ name, kind }) => [name, kind === "count" ? "50%..max" : "min..min+2"] as const);
  const waste = (seeds: number[], names: string[] = [], needs = ""): number => {
    const pins = new Map([...counts, ...names.map((name) => [name, needs] as const)]);
    return seeds.reduce((sum, seed) => sum + wasteOf(inputs, pins, seed), 0);
  };
  const plain = waste(SEEDS.first);
  if (plain < TOLERATED) return quantities;
  const marked = withMarks(inputs, quantities);
  if (marked.length > quantities.length) return marked;
  const lists = quantities.filter(({ kind, needs }) => /numbers|characters|words/.test(kind) && !needs);
  const offers = [
    ...findPairs(quantities)
      .filter(({ areNodes }) => areNodes)
      .map(({ names }) => ({ names, remedies: PAIR_REMEDIES.nodes })),
    ...lists.map((list) => ({
      names: [list.name],
      remedies: [...classesOf(list), ...(list.alphabet?.length === 2 ? ["brackets"] : []), ...REMEDIES],
    })),
    ...findPairs(quantities).map(({ names }) => ({ names, remedies: PAIR_REMEDIES.points })),
  ];
  const trials = offers
    .slice(0, MOST_LISTS)
    .flatMap(({ names, remedies }) =>
      remedies.map((needs) => ({ names, needs, waste: waste(SEEDS.first, names, needs) })),
    );
  // The earlier remedies leave more variety, so they win unless another is far better.
  const least = Math.min(...trials.map((trial) => trial.waste));
  const best = trials.find((trial) => trial.waste <= 2 * least + 10 && trial.waste < plain / 8);
  // Where the failures have another cause, one of so many trials is still far better by luck.
  if (!best || waste(SEEDS.second, best.names, best.needs) > waste(SEEDS.second) / 4) return quantities;
  return quantities.map((one) => (best.names.includes(one.name) ? { ...one, needs: best.needs } : one));
}

/** The runs of small letters, capitals and digits in an alphabet. */
function classesOf({ alphabet = "" }: Quantity): string[] {
  return [/[a-z]+/, /[A-Z]+/, /\d+/]
    .flatMap((kind) => alphabet.match(kind) ?? [])
    .map((run) => `${run[0]}..${run.at(-1)}`);
}

/** How many values were drawn in vain. A failure counts as very many. */
function wasteOf(inputs: Inputs, pins: Map<string, string>, seed: number): number {
  const options = {
    lean: "even",
    size: SIZE,
    pins,
    counts: inputs.looseValueNames.counts,
    loops: inputs.looseValueNames.loops,
    mostBytes: MOST_BYTES,
  } as const;
  const drawer = looseDrawer(new LooseChooser(new Random(seed), options));
  try {
    drawer.run(inputs.grammar);
    return drawer.wasted;
  } catch {
    return 1e9;
  }
}
