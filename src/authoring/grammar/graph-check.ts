import { EdgeSet } from "../random/edge-set.ts";
import { type GraphRules, hasLoops } from "../random/graph-rules.ts";
import { Components } from "./components.ts";

/** Holds a graph to its rules, edge by edge, so that a fault is found on its own line. Nodes count from 0. */
export class GraphCheck {
  private readonly isTree: boolean;
  private readonly seen: EdgeSet | undefined;
  private readonly components: Components | undefined;
  /** Each node twice, once for either side. */
  private readonly sides: Components | undefined;
  private readonly successors: Map<number, number[]> | undefined;

  constructor(
    private readonly n: number,
    m: number,
    private readonly rules: GraphRules,
    private readonly declared: "tree" | "graph",
  ) {
    this.isTree = Boolean(rules.connected) && m === n - 1;
    if (!rules.multi && !this.isTree) this.seen = new EdgeSet(n, m, rules);
    if (rules.connected) this.components = new Components(n);
    if (rules.bipartite) this.sides = new Components(2 * n);
    if (rules.acyclic) this.successors = new Map();
  }

  /** What is wrong with the edge, if anything. */
  add(u: number, v: number): string | undefined {
    const { n, rules, seen, sides, successors } = this;
    if (u === v && !hasLoops(rules)) return "is a loop";
    if (u > v && rules.ordered) return "must have its lower node first";
    if (seen?.add(u, v) === false) return "is repeated";
    if (this.components?.join(u, v) === false && this.isTree) {
      if (this.declared === "tree") return "closes a cycle, so this is not a tree";
      return `closes a cycle, so the graph is not connected: ${n} nodes need all ${n - 1} edges to join them`;
    }
    if (sides) {
      if (sides.find(u) === sides.find(v)) return "closes an odd cycle, so the graph is not bipartite";
      sides.join(u, v + n);
      sides.join(v, u + n);
    }
    if (successors && !successors.get(u)?.push(v)) successors.set(u, [v]);
    return undefined;
  }

  /** What is wrong with the whole, if anything. */
  finish(): string | undefined {
    const parts = this.components?.count ?? 1;
    if (parts > 1) return `the graph must be connected, but has ${parts} components`;
    return this.successors && hasCycle(this.successors) ? "the graph must be acyclic, but has a cycle" : undefined;
  }
}

function hasCycle(successors: Map<number, number[]>): boolean {
  const waiting = new Map<number, number>();
  for (const targets of successors.values()) for (const v of targets) waiting.set(v, (waiting.get(v) ?? 0) + 1);
  const ready = [...successors.keys()].filter((node) => !waiting.has(node));
  for (const node of ready) {
    for (const v of successors.get(node) ?? []) {
      const left = (waiting.get(v) as number) - 1;
      if (left > 0) waiting.set(v, left);
      else if (waiting.delete(v)) ready.push(v);
    }
  }
  return waiting.size > 0;
}
