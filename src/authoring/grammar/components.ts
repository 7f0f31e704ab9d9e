/** Disjoint sets of the nodes from 0 to n − 1. */
export class Components {
  count: number;
  /** A node's parent plus 1 or, for a root, 1 minus its set's size. All start at 0, so untouched nodes cost nothing. */
  private readonly links: Int32Array;

  constructor(n: number) {
    this.count = n;
    this.links = new Int32Array(n);
  }

  find(node: number): number {
    let root = node;
    while ((this.links[root] as number) > 0) root = (this.links[root] as number) - 1;
    if (root !== node) this.links[node] = root + 1;
    return root;
  }

  /** Joins the sets of u and v. True if they were different sets. */
  join(u: number, v: number): boolean {
    const { links } = this;
    const a = this.find(u);
    const b = this.find(v);
    if (a === b) return false;
    const larger = (links[a] as number) <= (links[b] as number) ? a : b;
    links[larger] = (links[a] as number) + (links[b] as number) - 1;
    links[a + b - larger] = larger + 1;
    this.count--;
    return true;
  }
}
