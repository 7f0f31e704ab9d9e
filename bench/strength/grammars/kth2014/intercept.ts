import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  const m = input.int("m", 1, 1e5);
  input.endLine();
  const each = (): number => input.int("w", 1, 1e9);
  const links = input.graph("links", n, m, { from: 0, directed: true, multi: true, loops: true, each });
  const s = input.int("s", 0, n - 1);
  const t = input.int("t", 0, n - 1);
  const next = Array.from({ length: n }, (): number[] => []);
  for (const [u, v] of links) next[u]?.push(v);
  const reached = new Set([s]);
  for (const u of reached) for (const v of next[u] ?? []) reached.add(v);
  input.require(reached.has(t), "t must be reachable from s");
  // The jury's validator wants this even where s = t.
  const isEntered = links.some(([, v]) => v === t);
  input.require(isEntered, "a link must end at t");
});
