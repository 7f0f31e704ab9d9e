import type { GraphRules } from "./graph-rules.ts";

/** A file may promise more edges than it holds, so room for more is made as they come. */
const MOST_EXPECTED = 10 ** 6;

/** Edges between nodes that count from 0. Several times as quick as a `Set`, which would allocate each one's key. */
export class EdgeSet {
  private readonly isDirected: boolean;
  /** Pairs of ends, the first plus 1 so that 0 marks a free place. At most half are taken. */
  private places: Int32Array | Float64Array;
  private readonly Places: new (
    length: number,
  ) => Int32Array | Float64Array;
  private size = 0;

  constructor(n: number, m: number, { directed, acyclic }: GraphRules) {
    this.Places = n < 2 ** 31 ? Int32Array : Float64Array;
    this.places = new this.Places(8 << (32 - Math.clz32(Math.min(m, MOST_EXPECTED) >> 1)));
    this.isDirected = Boolean(directed || acyclic);
  }

  /** False for an edge that repeats another. */
  add(u: number, v: number): boolean {
    if (4 * this.size >= this.places.length) this.grow();
    const isNew = u <= v || this.isDirected ? this.put(u + 1, v) : this.put(v + 1, u);
    if (isNew) this.size++;
    return isNew;
  }

  private put(first: number, second: number): boolean {
    const { places } = this;
    // By the hash's highest bits, so that growing keeps the order and passes through memory once.
    const hash = Math.imul(mix(mix(first) + second), 0x9e3779b1);
    for (let at = 2 * (hash >>> (Math.clz32(places.length) + 2)); ; at = (at + 2) & (places.length - 1)) {
      if (places[at] === first && places[at + 1] === second) return false;
      if (places[at] !== 0) continue;
      places[at] = first;
      places[at + 1] = second;
      return true;
    }
  }

  private grow(): void {
    const old = this.places;
    this.places = new this.Places(2 * old.length);
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.put(old[at] as number, old[at + 1] as number);
  }
}

function mix(node: number): number {
  const word = Math.imul(node ^ (node / 2 ** 32), 0x85ebca6b);
  return Math.imul(word ^ (word >>> 15), 0xc2b2ae35);
}
