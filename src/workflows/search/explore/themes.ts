import { findPairs } from "../../../authoring/explore/columns.ts";
import type { Quantity } from "../../../authoring/explore/quantity.ts";
import type { Random } from "../../../authoring/random/random.ts";
import { isCount, type PinTable, pinAll, randomPin } from "./recipes.ts";

/** A reason for a large input, and the pins that it needs. The search chooses the other pins. */
export interface Theme {
  reason: string;
  pins: PinTable;
}

/** A pin, and what it is for. In each table the most telling come first. */
type Table = [pin: string, reason: string][];

const GRAPHS: Table = [
  ["shortcuts", "a long light path with heavy short cuts, against SPFA"],
  ["line", "one long path, against deep recursion and walks along it"],
  ["hub", "a node that is improved many times, against Dijkstra without its stale check"],
  ["chains", "edges that make a plain union-find a path"],
  ["star", "a node of the highest degree"],
  ["two-sided", "a graph with no odd cycle"],
  ["pieces", "many small components"],
  ["lattice", "a narrow grid, against SPFA"],
  ["diamonds", "very many shortest paths"],
  ["broom", "a long path that ends in many leaves"],
  ["cycle", "one long cycle"],
  ["binary", "a balanced tree"],
];
/** These are hard only for a search that starts at their lowest node, and only with about two edges a node. */
const ROUTES = ["shortcuts", "hub", "lattice", "diamonds"];
const PARENTS: Table = [
  ["path", "the deepest tree"],
  ["star", "the widest tree"],
  ["caterpillar", "a deep tree with many leaves"],
  ["binary", "a balanced tree"],
  ["deep", "a deep random tree"],
];
const LINKS: Table = [
  ["linked-path", "pairs that make one long path"],
  ["shuffled-tree", "pairs that make a random tree"],
  ["linked-star", "pairs that all share one end"],
  ["linked-deep", "pairs that make a deep tree"],
  ["shuffled-path", "pairs that make one long path, numbered at random"],
];
const POINTS: Table = [
  ["correlated", "two columns that rise together"],
  ["circle", "points on a circle"],
  ["opposed", "one column that falls as the other rises"],
  ["collinear", "points on a few lines"],
  ["polygon", "the corners of a jagged polygon"],
  ["repeated-rows", "rows that repeat"],
];
const ORDERS: Table = [
  ["ascending", "ascending values, against unbalanced search trees and quicksort"],
  ["descending", "descending values"],
  ["anti-quicksort", "the greatest value always in the middle, against quicksort"],
  ["zigzag", "low and high values in turn"],
  ["hill", "values that rise and then fall"],
];
const NUMBERS: Table = [
  ...ORDERS.slice(0, 1),
  ["90%..max", "values near their highest, against overflow and rounding"],
  ["min..min+2", "few different values"],
  ["hash-collisions", "multiples of a hash table's size, against unordered_map"],
  ...ORDERS.slice(1, 3),
  ["distinct", "no value twice"],
  ["min..min+1000", "small values"],
  ...ORDERS.slice(3),
  ["min", "every value at its lowest"],
  ["convex", "values on a parabola"],
  ["90%..max:primes", "large primes, against trial division"],
  ["concave", "values on a parabola"],
  ["ends", "only the lowest and the highest value"],
  ["magnitudes", "values of every magnitude"],
  ["50%..max:many-divisors", "values with many divisors"],
  ["powers", "values next to powers of two"],
];
const CHARACTERS: Table = [
  ["min", "one character throughout, against naive matching"],
  ["thue-morse", "the Thue-Morse string, against hashes modulo 2^64"],
  ["sparse", "one character with a few others far apart"],
  ["min..min+1", "two characters at random"],
  ["last-differs", "one character throughout but for the last"],
  ["max", "the last character throughout"],
  ["periodic", "a short period"],
  ["ascending", "characters in order"],
  ["mostly-high", "mostly the last character"],
  ["piece", "strings that are parts of earlier ones"],
  ["copy", "strings that are nearly equal"],
  ["fibonacci", "the Fibonacci string, which has many borders"],
  ["snake-low", "one long corridor"],
  ["snake-high", "one long corridor"],
  ["palindrome", "a palindrome"],
  ["descending", "characters in reverse order"],
];
const WORDS: Table = [
  ["mostly-low", "mostly the first kind of query"],
  ["mostly-high", "mostly the last kind of query"],
  ["ascending", "each kind of query in turn"],
  ["descending", "each kind of query in turn, the last first"],
];
const SINGLES: Table = [
  ["90%..max", "large values, against overflow and rounding"],
  ["50%..max:below-squares", "just below a square, against rounded roots"],
  ["50%..max:many-divisors", "values with many divisors"],
  ["90%..max:primes", "large primes"],
  ["", "random values"],
  ["50%..max:squares", "large squares"],
  ["50%..max:powers", "values next to powers of two"],
  ["50%..max:few-bits", "values with few binary ones"],
  ["90%..max:semiprimes", "products of two large primes"],
  ["max-3..max", "values next to their highest"],
];

/** What a jury would try on these quantities, the most telling first. */
export function listThemes(quantities: Quantity[]): Theme[] {
  const ofKind = (kind: Quantity["kind"]): Quantity[] => quantities.filter((one) => one.kind === kind && !one.needs);
  const themes = (some: Quantity[], table: Table): Theme[] =>
    some.length > 0 ? table.map(([pin, reason]) => ({ reason, pins: pinAll(some, pin) })) : [];
  const [counts, numbers, graphs] = [quantities.filter(isCount), ofKind("numbers"), ofKind("graph")];
  // Beside a graph, values such as s and t in 1..n are mostly nodes, whose size means nothing.
  const isNode = ({ follows, low }: Quantity): boolean => graphs.length > 0 && follows && low >= 0 && low <= 1;
  const [nodes, singles] = [ofKind("single").filter(isNode), ofKind("single").filter((one) => !isNode(one))];
  const lists = numbers.filter(({ isWeight }) => !isWeight);
  const weights = numbers.filter(({ isWeight }) => isWeight);
  const words = ofKind("words");
  const texts = ofKind("characters");
  const hasGrid = texts.some(({ isInRows }) => isInRows);
  const isWide = lists.some(({ width }) => width >= 1e6);
  const lowered = (some: Quantity[], pin: string, how: string): Theme[] =>
    some.map(({ name }) => ({ reason: `${name} is ${how}`, pins: { [name]: pin } }));
  const layouts = counts.length > 1 ? counts.filter(({ kind }) => kind === "count") : [];
  const endToEnd = { ...pinAll(nodes, "max"), ...pinAll(nodes.slice(0, 1), "min") };
  // Where n and m have one limit, the most nodes leave edges for no more than a tree.
  const [nodeCount, edgeCount] = counts.filter(({ kind }) => kind === "count");
  const fewerNodes = (edgesForNode: number): PinTable =>
    nodeCount && edgeCount && edgeCount.width < edgesForNode * nodeCount.width ? pinAll([nodeCount], "45%..50%") : {};
  const shapes = (graphs.length > 0 ? GRAPHS : []).map(([pin, reason]) => {
    const isRoute = ROUTES.includes(pin);
    // A hub's work grows with the nodes too, so it needs fewer edges.
    const held = isRoute && fewerNodes(pin === "hub" ? 1.4 : 1.9);
    const route = { ...((isRoute || pin === "line") && endToEnd), ...held };
    return { reason, pins: { ...pinAll(graphs, pin), ...pinAll(weights, ""), ...route } };
  });
  // The second end of a range or a query lies next to the first.
  const shortRanges = (lists.length > 1 ? ["", ...(words.length > 0 ? ["descending", "ascending"] : [])] : []).map(
    (order) => ({
      reason: `neighbouring values on each line${order && ", and each kind of query in turn"}`,
      pins: { ...pinAll(lists, "near"), ...pinAll(lists.slice(0, 1), ""), ...pinAll(words, order) },
    }),
  );
  // Such as the row and column of a start, and then those of a goal.
  const places = singles.filter(({ follows }) => follows);
  const farApart = {
    reason: "the first places are at their lowest, and the last at their highest",
    pins: { ...pinAll(counts, "max"), ...pinAll(places, "max"), ...pinAll(places.slice(0, places.length >> 1), "min") },
  };
  const againstEachOther = (lists.length > 1 ? lists : []).flatMap(({ name }) => [
    {
      reason: `${name} is low and the other values are high`,
      pins: { ...pinAll(lists, "90%..max"), [name]: "min..5%" },
    },
    {
      reason: `${name} rises while the other values fall`,
      pins: { ...pinAll(lists, "descending"), [name]: "ascending" },
    },
  ]);
  return [
    { reason: "the largest counts, with random values", pins: { ...pinAll(counts, "max"), ...pinAll(lists, "") } },
    {
      reason: "every value at its highest",
      pins: { ...pinAll([...counts, ...singles, ...numbers], "max"), ...endToEnd },
    },
    ...interleave([
      // A graph's shape matters more than anything else about it, so the shapes get two turns.
      ...[0, 1].map((turn) => shapes.filter((_, place) => place % 2 === turn)),
      themes(ofKind("parents"), PARENTS),
      interleave(
        findPairs(quantities).map(({ names, areNodes }) =>
          themes(
            quantities.filter(({ name }) => names.includes(name)),
            areNodes ? LINKS : POINTS,
          ),
        ),
      ),
      themes(
        lists,
        NUMBERS.filter(([pin]) => isWide || !/hash|primes|divisors|powers/.test(pin)),
      ),
      themes(
        texts,
        CHARACTERS.filter(([pin]) => (/copy|piece/.test(pin) ? texts.length > 1 : hasGrid || !pin.startsWith("snake"))),
      ),
      themes(ofKind("permutation"), ORDERS),
      themes(words, WORDS),
      themes(singles, counts.length > 0 ? SINGLES.slice(0, 1) : SINGLES),
      themes(weights, [
        ["max", "the heaviest edges"],
        ["min..min+1", "light edges, with many ties"],
      ]).map(({ reason, pins }, place) => ({
        reason,
        pins: { ...pins, ...(place === 0 && pinAll(graphs, "path")) },
      })),
      [
        ...ofKind("cases").map(({ name }) => ({
          reason: "as many cases as can be",
          pins: { ...pinAll(counts, ""), [name]: "max" },
        })),
        ...(places.length > 1 ? [farApart] : []),
        ...lowered(counts.length > 0 ? [] : singles, "min+1", "just above its lowest"),
        ...lowered(layouts, "min", "at its lowest"),
        ...lowered(singles, "min..min+2", "small"),
        ...lowered(layouts, "min+300..min+700", "a few hundred"),
        ...lowered(layouts, "min+1..min+9", "small"),
      ],
      [...shortRanges, ...againstEachOther],
      themes(
        quantities.filter(({ needs }) => needs === "distinct"),
        [["consecutive", "values in order"]],
      ),
    ]),
  ];
}

/**
 * A theme's pins in full. The first choice is plain: one case, the highest counts, and random lists. Later choices vary
 * what the theme leaves open, since the plain one may have a trivial answer.
 */
export function completePins(random: Random, quantities: Quantity[], theme: Theme, choice: number): PinTable {
  const plain = ({ kind, follows, needs }: Quantity): string => {
    if (kind === "cases") return choice % 3 === 2 ? "max" : "min";
    if (kind === "count") return follows ? "25%..50%" : "max";
    if (kind === "single") return choice === 1 ? "" : follows ? "5%..25%" : "max";
    return needs ?? "";
  };
  const pinOf = (quantity: Quantity): string => {
    // The first count is usually the size, and the later ones say how dense the input is.
    const isDensity = isCount(quantity) && quantity !== quantities.find(({ kind }) => kind === "count");
    const isVaried = choice > 1 && !quantity.needs && random.chance(isCount(quantity) && !isDensity ? 0.15 : 0.5);
    if (!isVaried) return plain(quantity);
    if (!isCount(quantity)) return randomPin(random, quantity, 1000);
    return random.pick(["max", "25%..50%", ...(isDensity && quantity.follows ? ["1%..10%", "min..min+9"] : [])]);
  };
  return Object.fromEntries(quantities.map((one) => [one.name, theme.pins[one.name] ?? pinOf(one)]));
}

/** The first of each list, then the second of each, and so on. */
export function interleave<Item>(lists: Item[][]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, place) => lists.flatMap((list) => list.slice(place, place + 1))).flat();
}
