import { isSpan, type RecordEntry, type Sequence, type Span, type Value } from "../grammar/record.ts";
import { nodeName } from "../grammar/source.ts";
import { edgeLimits } from "../random/graph-rules.ts";
import { mapSharing, spanLabel } from "./edit.ts";
import type { Influence } from "./influence.ts";
import { RecordedGraph } from "./nodes.ts";

interface Removal {
  removed: Uint8Array;
  /** Each thing's new number. A removed one has that of the thing it merges into. */
  labels: Int32Array;
}

/**
 * The n things that one count counts: test cases, elements, nodes or edges. Removing some things lowers the count,
 * deletes their elements from every span that the count governs, and renumbers every later value that refers to a
 * remaining thing.
 */
export class Dimension {
  readonly size: number;
  /** The fewest things that can be left. */
  least: number;
  /** The things, so arranged that neighbours are best removed together. */
  private readonly order: number[] | undefined;
  private readonly graph: { span: Span; nodes: RecordedGraph } | undefined;
  private readonly parents: Span | undefined;
  private readonly references: Set<string>;
  /** Spans that have a count of their own, as edges and queries do, with that count. */
  private readonly counted = new Map<Span, Value>();

  constructor(
    private readonly sequence: Sequence,
    private readonly place: number,
    private readonly influence: Influence,
    findCount: (span: Span) => Value | undefined,
  ) {
    this.size = Number((sequence[place] as Value).value);
    this.least = Math.max(0, Number((sequence[place] as Value).low));
    this.references = new Set(influence.references);
    for (const span of sequence.slice(place + 1).filter(isSpan)) {
      const { structure } = span;
      const offset = this.offsetOf(span);
      if (structure?.kind === "parents" && offset === 1) this.parents ??= span;
      if (structure?.kind === "graph" && offset === 0) {
        this.order ??= new RecordedGraph(span, structure).edgeOrder();
        this.least = Math.max(this.least, edgeLimits(structure.n, structure.rules)[0]);
      }
      if (structure?.kind === "graph" && structure.n === this.size && influence.graphs.has(spanLabel(span))) {
        this.references.add(nodeName(structure.name));
        this.graph ??= { span, nodes: new RecordedGraph(span, structure) };
      }
      const refers = offset === undefined && span.elements.some((element) => this.targets(element).length > 0);
      const count = refers && findCount(span);
      if (count) this.counted.set(span, count);
    }
    this.order = this.graph?.nodes.nodeOrder() ?? this.order;
  }

  /**
   * Two ways to remove the things from `start` up to `end` in the order. An edge or query that refers to a removed
   * thing is removed too, if possible. With `thorough`, the second way moves it to the thing that the removed one
   * merges into.
   */
  *without(start: number, end: number, thorough: boolean): Generator<Sequence> {
    const removed = new Uint8Array(this.size);
    for (let i = start; i < end; i++) removed[this.order?.[i] ?? i] = 1;
    const labels = this.relabel(removed);
    const removal = { removed, labels: fillGaps(labels) };
    for (const merging of thorough && this.counted.size > 0 ? [false, true] : [false]) {
      const changes = new Map<RecordEntry, RecordEntry>();
      const { graph } = this;
      if (graph) changes.set(graph.span, { ...graph.span, elements: graph.nodes.survivors(removed, labels, merging) });
      for (const [span, count] of this.counted) {
        const elements =
          (changes.get(span) as Span | undefined)?.elements ??
          span.elements.filter((element) => this.survives(element, removal, merging));
        changes.set(span, { ...span, elements }).set(count, { ...count, value: elements.length });
      }
      yield this.sequence.map((entry, place) => {
        if (place === this.place) return { ...entry, value: this.size - (end - start) };
        const changed = changes.get(entry);
        if (place < this.place || (changed && !isSpan(changed))) return changed ?? entry;
        return this.rewrite(changed ?? entry, removal, !changed);
      });
    }
  }

  /** Leaves -1 for a removed thing that has no neighbour to merge into. */
  private relabel(removed: Uint8Array): Int32Array {
    const labels = new Int32Array(this.size);
    for (let i = 0, kept = 0; i < this.size; i++) labels[i] = removed[i] ? -1 : kept++;
    if (this.graph) this.graph.nodes.absorb(labels);
    else {
      for (const [index, [entry]] of this.parents?.elements.entries() ?? []) {
        const { value, low } = entry as Value;
        if (removed[index + 1]) labels[index + 1] = labels[Number(value) - Number(low)] as number;
      }
    }
    return labels;
  }

  /** A query whose different things would become one is likely to break a condition, such as u ≠ v. */
  private survives(element: Sequence, { removed, labels }: Removal, merging: boolean): boolean {
    const targets = this.targets(element);
    if (!merging) return !targets.some((thing) => removed[thing]);
    const [a = 0, b = a] = targets;
    return a === b || labels[a] !== labels[b];
  }

  /** The things that an element's own values refer to. */
  private targets(element: Sequence): number[] {
    const things: number[] = [];
    for (const entry of element) {
      if (!isSpan(entry) && this.references.has(entry.name)) things.push(Number(entry.value) - this.baseOf(entry));
    }
    return things;
  }

  private rewrite(entry: RecordEntry, removal: Removal, mayCut = true): RecordEntry {
    const { removed, labels } = removal;
    if (!isSpan(entry)) return this.references.has(entry.name) ? renumber(entry, this.baseOf(entry), labels) : entry;
    const offset = mayCut ? this.offsetOf(entry) : undefined;
    const kept = offset === undefined ? entry.elements : entry.elements.filter((_, i) => !removed[i + offset]);
    // Repairing ranks what is left of a permutation, which keeps its order exactly.
    if (entry.structure?.kind === "permutation") return { ...entry, elements: kept };
    const change = (inner: RecordEntry): RecordEntry =>
      entry === this.parents
        ? renumber(inner as Value, Number((inner as Value).low), labels)
        : this.rewrite(inner, removal);
    return { ...entry, elements: kept.map((element) => mapSharing(element, change)) };
  }

  /** The number by which a reference calls the first thing. */
  private baseOf(reference: Value): number {
    return Number(reference.high) - this.size + 1;
  }

  /** For a span that this count governs, which thing its first element belongs to: 1 for n − 1 parents. */
  private offsetOf(span: Span): number | undefined {
    const offset = this.size - span.elements.length;
    return Math.abs(offset) <= 1 && this.influence.spans.has(spanLabel(span)) ? offset : undefined;
  }
}

function renumber(entry: Value, base: number, labels: Int32Array): Value {
  const label = labels[Number(entry.value) - base];
  return label === undefined ? entry : { name: entry.name, low: entry.low, high: entry.high, value: base + label };
}

/** A thing with no neighbour merges into the one before it, which keeps references in their order. */
function fillGaps(labels: Int32Array): Int32Array {
  const filled = labels.slice();
  for (let i = 0; i < filled.length; i++) if (filled[i] === -1) filled[i] = filled[i - 1] ?? 0;
  return filled;
}
