import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2000);
  const m = input.int("m", 1, 2000);
  input.int("w", 1, 100);
  input.endLine();
  const roads = input.graph("roads", n, m, { directed: true, each: () => input.int("t", -100, 100) });
  const next = Array.from({ length: n + 1 }, (): number[] => []);
  for (const [u, v] of roads) next[u]?.push(v);
  const reached = new Set([1]);
  for (const u of reached) for (const v of next[u] ?? []) reached.add(v);
  input.require(reached.has(n), "waypoint n must be reachable");
});
