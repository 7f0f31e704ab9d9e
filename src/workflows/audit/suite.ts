import type { Magnification } from "../../authoring/explore/magnify.ts";
import { isBoundary } from "../search/explore/boundaries.ts";
import { type Explored, sizeClass } from "../search/explore/explorer.ts";
import type { Feature } from "../search/explore/guide.ts";
import { interleave } from "../search/explore/themes.ts";
import { headTraits } from "./head-traits.ts";
import type { Screened } from "./screen.ts";

/** An input that is worth adding, and why. */
export interface Choice {
  explored: Explored;
  reason: string;
}

/** Each test that has a feature multiplies the feature's worth by this, until the feature counts as covered. */
const FADING = 0.4;
const COVERED = 3;
/** What all of an input's branches are worth at most, against 1 for each other feature. */
const BRANCH_WEIGHT = 12;
/** By a feature's first word. Pins are many and each is rare, so they weigh little. */
const WEIGHTS: Record<string, number> = { pin: 0.15, head: 0.5, near: 2, boundary: 2 };
/** By class of size. A medium input holds many situations at once, and a tiny input holds one extreme case. */
const SIZE_WEIGHTS = [0.8, 1, 1.3, 1];
const SIZE_NAMES = ["tiny", "small", "medium", "large"];
const MAGNIFIED: Record<Magnification, string> = {
  scaled: "large values that tie or nearly tie, against rounding and overflow",
  doubled: "multiples of a high power of 2, against products that overflow to 0",
  flattened: "pairs of large values that, as points, are nearly on one line, against rounding",
};
/** A mutant that fails on this share of all inputs needs no test of its own. */
const EASY = 0.25;
const LEAST_WORTH = 0.4;
/** What each chosen input counts against another with the same answer, which is then likely to be a trivial one. */
const SAME_ANSWER = 0.25;
/** Against 1 for the strongest input: what every input has, and what one that was not measured is taken to have. */
const STRENGTH = { least: 0.2, unknown: 0.4 };
/** These sorts of input catch mistakes of which the reference shows no sign, so each has its own share of a suite. */
export const RESERVED: { share: number; has(one: Explored): unknown }[] = [
  { share: 0.09, has: ({ recipe }) => recipe?.isOrdinary },
  { share: 0.1, has: ({ magnified }) => magnified === "flattened" },
  { share: 0.05, has: ({ recipe }) => recipe?.isCorner },
  { share: 0.04, has: ({ magnified }) => magnified === "scaled" },
  { share: 0.02, has: ({ magnified }) => magnified === "doubled" },
];

/**
 * Up to `count` inputs, the best first: in turn, one that kills the hardest mutants, one that adds variety, and one of
 * a reserved sort.
 */
export function chooseSmall(pool: Screened[], tests: Screened[], count: number, killRates: number[]): Choice[] {
  const killers = chooseKillers(pool, tests, Math.ceil(count / 4), killRates);
  const varied: Choice[] = [];
  const known = new Map<Explored, Feature[]>();
  const others = pool.filter((one) => !killers.some(({ explored }) => explored === one));
  const reserved = interleave(
    RESERVED.map(({ share, has }) => chooseVaried(others.filter(has), tests, Math.floor(count * share), known)),
  );
  // Where features are few, they are covered again and again: a wrong solution may fail on only some inputs of a sort.
  for (;;) {
    const chosen = new Set([...killers, ...reserved, ...varied].map(({ explored }) => explored));
    const more = chooseVaried(
      pool.filter((one) => !chosen.has(one)),
      tests,
      count - chosen.size,
      known,
    );
    if (more.length === 0) return interleave([killers, varied, reserved]);
    varied.push(...more);
  }
}

/** A mutant that few inputs kill represents other similar mistakes, so several inputs are chosen to kill it. */
function chooseKillers(pool: Screened[], tests: Screened[], count: number, killRates: number[]): Choice[] {
  const weights = killRates.map((rate) => (rate > 0 ? Math.max(0, Math.log(EASY / rate)) : 0));
  const cover = ({ kills = [] }: Screened): void => {
    for (const number of kills) weights[number] = (weights[number] as number) * FADING;
  };
  tests.forEach(cover);
  // Not the sum, or many mutants of one line would outweigh all others.
  const worthOf = ({ kills = [] }: Screened): number => Math.hypot(...kills.map((number) => weights[number] as number));
  const left = pool.filter(({ kills }) => kills?.length);
  const choices: Choice[] = [];
  while (choices.length < count) {
    const worths = left.map(worthOf);
    const most = Math.max(0, ...worths);
    if (most < LEAST_WORTH) break;
    const [explored] = left.splice(worths.indexOf(most), 1) as [Screened];
    cover(explored);
    choices.push({ explored, reason: `${explain(explored, false)}; exposes mistakes that few inputs do` });
  }
  return choices;
}

/**
 * Up to `count` inputs that differ from the tests and from each other as much as can be, the best first. They take turns
 * among the kinds of answer and the sizes. Within one of those, the input with the most rare features is taken.
 */
export function chooseVaried(
  pool: Screened[],
  tests: Explored[],
  count: number,
  known = new Map<Explored, Feature[]>(),
): Choice[] {
  if (count <= 0) return [];
  const entries = pool
    .filter(({ behaviour }) => behaviour.work < Infinity)
    .map((explored) => {
      const size = sizeClass(explored.candidate.input.size);
      const features = known.get(explored) ?? featuresOf(explored);
      known.set(explored, features);
      return {
        explored,
        size,
        cell: `${explored.behaviour.kind} ${size}`,
        features,
        worth: Infinity,
      };
    });
  const weights = weigh(entries.map(({ features }) => features));
  const covered = new Map<Feature, number>();
  const cover = (features: Feature[]): void => {
    for (const feature of features) {
      const times = increment(covered, feature);
      weights.set(feature, times < COVERED ? (weights.get(feature) ?? 0) * FADING : 0);
    }
  };
  for (const test of tests) cover(featuresOf(test));
  const branches = new Set(tests.flatMap(({ behaviour }) => behaviour.branches));
  const mostBranches = entries.reduce((most, { explored }) => Math.max(most, explored.behaviour.branches.length), 1);
  const strongest = entries.reduce((most, { explored }) => Math.max(most, explored.strength ?? 0), 0);
  const answers = new Map<string | undefined, number>();
  const turns = new Map<string, number>();
  const choices: Choice[] = [];
  const worthOf = ({ explored, size, cell, features }: (typeof entries)[number]): number => {
    const gain = features.reduce<number>((sum, feature) => sum + (weights.get(feature) ?? 0), 0);
    // An input that the reference settles early tests little.
    const depth = (explored.behaviour.branches.length + 1) / (mostBranches + 1);
    const { strength } = explored;
    const power =
      STRENGTH.least + (strength === undefined || strongest === 0 ? STRENGTH.unknown : strength / strongest);
    const repeats = 1 + SAME_ANSWER * (answers.get(explored.behaviour.answer?.hash) ?? 0);
    return (
      (((Math.sqrt(gain) * (depth * power) ** 2) / repeats) * (SIZE_WEIGHTS[size] as number)) /
      (1 + (turns.get(cell) ?? 0))
    );
  };
  while (choices.length < count) {
    let best: (typeof entries)[number] | undefined;
    // An input's worth can only fall, so if its last worth was too low, it need not be computed again.
    for (const entry of entries) {
      if (entry.worth > (best?.worth ?? 0)) entry.worth = worthOf(entry);
      if (entry.worth > (best?.worth ?? 0)) best = entry;
    }
    if (!best) break;
    best.worth = 0;
    const { explored } = best;
    const before = branches.size;
    for (const branch of explored.behaviour.branches) branches.add(branch);
    choices.push({ explored, reason: explain(explored, branches.size > before) });
    increment(turns, best.cell);
    increment(answers, explored.behaviour.answer?.hash);
    cover(best.features);
  }
  return choices;
}

function featuresOf(explored: Explored): Feature[] {
  const { candidate, behaviour, recipe, nearMissOf } = explored;
  const { kind, features } = behaviour;
  const size = sizeClass(candidate.input.size);
  // Only the order of magnitude of a pin's numbers counts.
  const pins = Object.entries(recipe?.pins ?? {}).map(([name, pin]) => `pin ${name}=${pin.replace(/\d/g, "0")}`);
  return [
    ...features.filter((feature) => !String(feature).startsWith("kill ")),
    ...new Set(pins.flatMap((pin) => pin.split(":"))),
    ...headTraits(explored),
    ...(nearMissOf ? [`near miss ${nearMissOf} ${kind} ${size}`] : []),
  ];
}

/** A rare feature weighs more. */
function weigh(lists: Feature[][]): Map<Feature, number> {
  const counts = new Map<Feature, number>();
  for (const list of lists) for (const feature of list) increment(counts, feature);
  const branchCount = [...counts.keys()].filter((feature) => typeof feature === "number").length;
  const base = (feature: Feature): number => {
    if (typeof feature === "number") return BRANCH_WEIGHT / Math.sqrt(branchCount) / 2;
    return WEIGHTS[feature.split(" ", 1).join()] ?? 1;
  };
  return new Map([...counts].map(([feature, count]) => [feature, base(feature) * Math.log(1 + lists.length / count)]));
}

function increment<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

function explain(explored: Explored, hasNewBranch: boolean): string {
  const { candidate, behaviour, recipe, nearMissOf, magnified } = explored;
  return [
    `a ${SIZE_NAMES[sizeClass(candidate.input.size)]} input with the answer "${behaviour.kind}"`,
    ...(recipe?.isOrdinary ? ["random values with many ties"] : []),
    ...(recipe?.isCorner ? ["low counts, and values at the ends of their ranges"] : []),
    ...(nearMissOf ? [`one small change from "${nearMissOf}"`] : []),
    ...(isBoundary(explored) ? ["a value lies just where the answer changes"] : []),
    ...(magnified ? [MAGNIFIED[magnified]] : []),
    ...(hasNewBranch ? ["takes a new branch of the reference"] : []),
  ].join("; ");
}
