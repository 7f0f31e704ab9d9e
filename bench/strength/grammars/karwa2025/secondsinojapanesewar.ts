import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 3, 301);
  const m = input.int("m", 1, n);
  const p = input.int("p", 3, Math.min(44_850, (n * (n - 1)) / 2));
  input.endLine();
  const candidates = input.ints("candidates", m, 0, n - 1, { distinct: true });
  input.endLine();
  const roads = input.graph("roads", n, p, { from: 0, loops: true });
  const next = Array.from({ length: n }, (): number[] => []);
  for (const [u, v] of roads.filter(([u, v]) => u !== v)) {
    next[u]?.push(v);
    next[v]?.push(u);
  }
  // A city is on a cycle if two of its neighbours are connected without it.
  const isOnCycle = (city: number): boolean => {
    const seen = new Set([city]);
    return (next[city] ?? []).some((start) => {
      if (seen.has(start)) return true;
      const queue = [start];
      seen.add(start);
      for (const u of queue) for (const v of next[u] ?? []) if (seen.size < seen.add(v).size) queue.push(v);
      return false;
    });
  };
  input.require(candidates.some(isOnCycle), "a candidate must lie on a cycle");
});
