/** The draws that growing a tree takes. */
export interface IntegerDraws {
  int(low: number, high: number): number;
}

export const TREE_SHAPES = ["random", "shallow", "deep", "path", "star", "caterpillar", "binary"] as const;
export type TreeShape = (typeof TREE_SHAPES)[number];

/** Each node's parent, counting from 0. A parent is lower than its child, and the root's entry is unused. */
export function growTree(random: IntegerDraws, n: number, shape: TreeShape): Int32Array {
  if (shape === "random") return uniformTree(random, n);
  const spine = Math.ceil(n / 2);
  const parentOf = {
    shallow: (node: number) => random.int(0, node - 1),
    deep: (node: number) => random.int(Math.max(0, node - 5), node - 1),
    path: (node: number) => node - 1,
    star: () => 0,
    caterpillar: (node: number) => (node < spine ? node - 1 : random.int(0, spine - 1)),
    binary: (node: number) => (node - 1) >> 1,
  }[shape];
  if (!TREE_SHAPES.includes(shape))
    throw new Error(`a tree's shape is one of ${TREE_SHAPES.join(", ")}, not "${shape}"`);
  const parents = new Int32Array(n);
  for (let node = 1; node < n; node++) parents[node] = parentOf(node);
  return parents;
}

/** Aldous's construction: once the nodes are relabelled at random, every labelled tree is equally likely. */
function uniformTree(random: IntegerDraws, n: number): Int32Array {
  const parents = new Int32Array(n);
  for (let node = 1; node < n; node++) parents[node] = Math.min(node - 1, random.int(0, n - 1));
  return parents;
}
