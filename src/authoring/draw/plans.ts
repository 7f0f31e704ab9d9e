import { drawGraphFamily, GRAPH_FAMILIES, isGraphFamily } from "../families/graphs.ts";
import { unusedValues } from "../families/repeats.ts";
import { ascending, clamp, gap, type Integer, plus } from "../grammar/integers.ts";
import type { GraphStructure, Structure } from "../grammar/source.ts";
import { RejectedDraw } from "../grammar/writer.ts";
import { edgeLimits, whyImpossible } from "../random/graph-rules.ts";
import { TREE_SHAPES, type TreeShape } from "../random/trees.ts";
import type { Chooser, Frame } from "./chooser.ts";
import { uniform } from "./draw-options.ts";
import { pinnedShape } from "./pins.ts";

/** A rejection whose cause has been put right, so that the next try need not loosen anything. */
export class Corrected extends RejectedDraw {}

/** Random values that satisfy a structure over the innermost span. */
export function drawPlan(chooser: Chooser, structure: Structure, frame: Frame): Integer[] {
  const { random } = chooser;
  const { count } = frame;
  switch (structure.kind) {
    case "array": {
      const { name, low, high, distinct, sorted } = structure;
      if (count > 0 && gap(low, high) + 1 < (distinct ? count : 1)) {
        throw new RejectedDraw(
          `${name}: there are no ${count} ${distinct ? "distinct " : ""}integers from ${low} to ${high}`,
        );
      }
      const values = distinct
        ? drawDistinct(chooser, name, frame, low, high)
        : fill(frame, () => chooser.choose(name, low, high));
      return sorted ? values.sort(ascending) : values;
    }
    case "permutation":
      return drawPermutation(chooser, structure.name, frame, structure.from);
    case "parents":
      return random.parents(count + 1, { from: structure.from, shape: drawShape(chooser, structure.name) });
    case "graph":
      return drawGraph(chooser, structure, frame);
  }
}

/** Draws a span's values ahead of its elements. */
function fill<T>(frame: Frame, draw: () => T): T[] {
  return Array.from({ length: frame.count }, (_, index) => {
    frame.index = index;
    return draw();
  });
}

function drawDistinct<T extends Integer>(chooser: Chooser, name: string, frame: Frame, low: T, high: T): T[] {
  const { count } = frame;
  if (count === 0) return [];
  const slot = chooser.slot(name);
  let [from, to] = chooser.range(slot, low, high);
  if (gap(from, to) < count - 1) {
    if (chooser.isFixed(slot) && !/^m(in|ax)$/.test(slot.pin as string)) {
      throw new RejectedDraw(`the pin ${name}=${slot.pin} leaves no ${count} distinct values`);
    }
    to = clamp(plus(from, count - 1), low, high);
    from = plus(to, 1 - count);
  }
  const { family } = slot;
  if (family) {
    const unused = unusedValues();
    return fill(
      frame,
      () => unused(chooser.families.next(name, family, [from, to], chooser.frames), { from, to }) as T,
    );
  }
  const width = gap(from, to);
  if (width < 2 ** 52) return chooser.random.distinct(count, 0, width).map((offset) => plus(from, offset));
  const values = new Set<T>();
  while (values.size < count) values.add(uniform(chooser.random, from, to));
  return [...values];
}

function drawPermutation(chooser: Chooser, name: string, frame: Frame, from: number): number[] {
  const { count } = frame;
  const { random, drawOptions, failures } = chooser;
  const { pin, family } = chooser.slot(name);
  if (pin && pin !== "min" && pin !== "max") {
    throw new Error(`the pin ${name}=${pin} must be min or max, or name a family such as hill`);
  }
  if (family && failures === 0) {
    const heights = fill(frame, () => chooser.families.next<number>(name, family, [0, 2 ** 30], chooser.frames));
    const lowestFirst = [...heights.keys()].sort((a, b) => (heights[a] as number) - (heights[b] as number));
    for (const [rank, index] of lowestFirst.entries()) heights[index] = from + rank;
    return heights;
  }
  const liked =
    drawOptions.lean === "mixed" ? random.pick(["min", "max", "", "", "", ""]) : drawOptions.lean === "low" && "min";
  const order = pin ?? (failures === 0 && liked);
  if (!order) return random.permutation(count, { from });
  return random.array(count, (i) => from + (order === "min" ? i : count - 1 - i));
}

function drawGraph(chooser: Chooser, structure: GraphStructure, frame: Frame): number[] {
  const m = frame.count;
  const { name, n, rules } = structure;
  const impossible = whyImpossible(n, m, rules);
  if (impossible) throw new (refit(chooser, structure, m) ? Corrected : RejectedDraw)(`${name}: ${impossible}`);
  const { pin } = chooser.slot(name);
  if (isGraphFamily(pin)) {
    const { ends, weights } = drawGraphFamily(chooser.random, pin, structure, m);
    frame.weights = weights;
    return ends;
  }
  const shape = drawShape(chooser, name, Object.keys(GRAPH_FAMILIES));
  const shuffle = chooser.drawOptions.lean !== "low" || chooser.failures > 0;
  const isTree = rules.connected && m === n - 1 && !rules.bipartite;
  const options = { ...rules, shape, shuffle };
  const ends = isTree ? chooser.random.treeEnds(n, options) : chooser.random.graphEnds(n, m, options);
  return chooser.random.array(ends.length, (i) => (ends[i] as number) + structure.from);
}

/** Authors seldom limit m to what n allows. The next try keeps n, and takes an m that fits it. */
function refit(chooser: Chooser, { n, rules }: GraphStructure, m: number): boolean {
  const [nodes] = chooser.holding(n);
  const edges = chooser.holding(m).find((slot) => slot !== nodes);
  if (!edges?.latest) return false;
  const [fewest, most] = edgeLimits(n, rules);
  const [low, high] = [Math.max(fewest, Number(edges.latest.low)), Math.min(most, Number(edges.latest.high))];
  if (low > high) return false;
  const nearest = edges.pin || /low|high/.test(chooser.drawOptions.lean);
  edges.forced = nearest ? clamp(m, low, high) : chooser.random.int(low, Math.min(high, low + m));
  if (nodes) nodes.forced = n;
  return true;
}

function drawShape(chooser: Chooser, name: string, others?: string[]): TreeShape {
  const { written } = chooser.slot(name);
  if (written) return pinnedShape(name, written, others);
  const { drawOptions, random } = chooser;
  return drawOptions.lean === "mixed" && random.chance(0.5) ? random.pick(TREE_SHAPES) : "random";
}
