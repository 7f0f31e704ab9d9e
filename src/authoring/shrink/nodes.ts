import { Components } from "../grammar/components.ts";
import type { Sequence, Span, Value } from "../grammar/record.ts";
import type { GraphStructure } from "../grammar/source.ts";
import { EdgeSet } from "../random/edge-set.ts";

/** A recorded graph, with nodes counted from 0. */
export class RecordedGraph {
  /** Half-edges 2i and 2i + 1 are the ends of edge i. */
  private readonly ends: Int32Array;
  /** Each node's neighbours, as linked lists of half-edges. */
  private readonly first: Int32Array;
  private readonly next: Int32Array;

  constructor(
    private readonly span: Span,
    private readonly structure: GraphStructure,
  ) {
    this.ends = new Int32Array(2 * span.elements.length).map(
      (_, half) => Number(((span.elements[half >> 1] as Sequence)[half & 1] as Value).value) - structure.from,
    );
    this.first = new Int32Array(structure.n).fill(-1);
    this.next = new Int32Array(this.ends.length);
    for (let half = 0; half < this.next.length; half++) {
      const node = this.nodeOf(half);
      this.next[half] = this.first[node] as number;
      this.first[node] = half;
    }
  }

  /** Depth first, so that a stretch of this order is a few whole branches, and the rest keeps its shape. */
  nodeOrder(): number[] {
    const order: number[] = [];
    const met = new Uint8Array(this.structure.n);
    for (let root = 0; root < met.length; root++) {
      for (const stack = [root]; stack.length > 0; ) {
        const node = stack.pop() as number;
        if (met[node]) continue;
        met[node] = 1;
        order.push(node);
        this.eachNeighbour(node, (other) => met[other] || stack.push(other));
      }
    }
    return order;
  }

  /** A spanning forest first, so that the later edges can go without disconnecting anything. */
  edgeOrder(): number[] {
    const components = new Components(this.structure.n);
    const spans = this.span.elements.map((_, i) => components.join(this.nodeOf(2 * i), this.nodeOf(2 * i + 1)));
    const indexes = [...spans.keys()];
    return [...indexes.filter((i) => spans[i]), ...indexes.filter((i) => !spans[i])];
  }

  /** Gives each removed node, marked -1 in `labels`, the label of the nearest node that stays. */
  absorb(labels: Int32Array): void {
    const queue: number[] = [];
    for (let node = 0; node < labels.length; node++) if (labels[node] !== -1) queue.push(node);
    for (const node of queue) {
      this.eachNeighbour(node, (other) => {
        if (labels[other] !== -1) return;
        labels[other] = labels[node] as number;
        queue.push(other);
      });
    }
  }

  /**
   * The edges that are left when removed nodes merge into their neighbours, not yet relabelled. An edge of a removed
   * node stays only where it is needed to connect, or, if `merging`, wherever it is neither a loop nor a repeat.
   */
  survivors(removed: Uint8Array, labels: Int32Array, merging: boolean): Sequence[] {
    const { n, rules } = this.structure;
    const components = new Components(n);
    const taken = new EdgeSet(n, 0, rules);
    const claim = (edge: number): boolean => {
      const u = labels[this.nodeOf(2 * edge)] as number;
      const v = labels[this.nodeOf(2 * edge + 1)] as number;
      if (u === -1 || v === -1) return false;
      if (!merging) return components.join(u, v);
      return u !== v && (rules.multi || taken.add(u, v));
    };
    const { elements } = this.span;
    const untouched = (edge: number): boolean => !removed[this.nodeOf(2 * edge)] && !removed[this.nodeOf(2 * edge + 1)];
    for (let edge = 0; edge < elements.length; edge++) if (untouched(edge)) claim(edge);
    return elements.filter((_, edge) => untouched(edge) || claim(edge));
  }

  private eachNeighbour(node: number, visit: (other: number) => void): void {
    for (let half = this.first[node] as number; half !== -1; half = this.next[half] as number) {
      visit(this.nodeOf(half ^ 1));
    }
  }

  private nodeOf(half: number): number {
    return this.ends[half] as number;
  }
}
