import { Components } from "../grammar/components.ts";
import { ascending, clamp, type Integer, plus } from "../grammar/integers.ts";
import { isSpan, type Sequence } from "../grammar/record.ts";
import type { GraphStructure, Plan, Structure } from "../grammar/source.ts";
import { EdgeSet } from "../random/edge-set.ts";
import { type Edge, hasLoops } from "../random/graph-rules.ts";
import { allPairs } from "../random/graphs.ts";

/**
 * The values that satisfy an edited span's structure and are nearest to its own. Any remaining fault, such as a
 * forbidden cycle, is rejected by the grammar's own checks.
 */
export function repair(structure: Structure, count: number, elements: Sequence[]): Plan {
  const recorded = (index: number, place = 0): Integer => {
    const entry = elements[index]?.[place];
    return entry && !isSpan(entry) ? entry.value : -Infinity;
  };
  if (structure.kind === "parents") return undefined;
  if (structure.kind === "graph") return repairGraph(structure, count, recorded);
  const values = Array.from({ length: count }, (_, index) => recorded(index));
  if (structure.kind === "permutation") return ranks(values, structure.from);
  const { low, high, distinct, sorted } = structure;
  const clamped = values.map((value) => clamp(value, low, high));
  const mended = distinct ? replaceRepeats(clamped, low) : clamped;
  return sorted ? mended.sort(ascending) : mended;
}

function ranks(values: Integer[], from: number): number[] {
  const order = [...values.keys()].sort((a, b) => ascending(values[a] as Integer, values[b] as Integer));
  const result = new Array<number>(values.length);
  for (const [rank, index] of order.entries()) result[index] = from + rank;
  return result;
}

function replaceRepeats(values: Integer[], low: Integer): Integer[] {
  const present = new Set(values);
  const seen = new Set<Integer>();
  let spare = plus(low, -1);
  return values.map((value) => {
    if (seen.size < seen.add(value).size) return value;
    do spare = plus(spare, 1);
    while (present.has(spare));
    return spare;
  });
}

/** Each edge keeps its place, and with it its weight. A bad edge is replaced by one that connects, or by the lowest. */
function repairGraph(
  { n, from, rules }: GraphStructure,
  m: number,
  recorded: (i: number, end: number) => Integer,
): Plan {
  const ends: number[] = [];
  const holes: number[] = [];
  const redundant: number[] = [];
  const components = rules.connected ? new Components(n) : undefined;
  const taken = new EdgeSet(n, m, rules);
  // In a tree, a repeated edge is caught because it joins nothing new. So no set of edges is needed.
  const mayRepeat = rules.multi || (components && m === n - 1);
  const claim = (u: number, v: number): boolean => mayRepeat || taken.add(u, v);
  const place = (index: number, [u, v]: Edge): void => {
    ends[2 * index] = from + (rules.ordered ? Math.min(u, v) : u);
    ends[2 * index + 1] = from + (rules.ordered ? Math.max(u, v) : v);
  };
  for (let i = 0; i < m; i++) {
    const u = clamp(recorded(i, 0), from, from + n - 1) - from;
    const v = clamp(recorded(i, 1), from, from + n - 1) - from;
    place(i, [u, v]);
    if (n === 0 || (u === v && !hasLoops(rules)) || !claim(u, v)) holes.push(i);
    else if (components && !components.join(u, v)) redundant.push(i);
  }
  holes.reverse();
  for (let node = 1; components && components.count > 1; node++) {
    const index = components.join(0, node) ? (holes.pop() ?? redundant.pop()) : undefined;
    if (index !== undefined && claim(0, node)) place(index, [0, node]);
  }
  for (const edge of allPairs(n, rules)) {
    if (holes.length === 0) break;
    while (holes.length > 0 && claim(...edge)) place(holes.pop() as number, edge);
  }
  return ends;
}
