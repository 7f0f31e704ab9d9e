import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 2e5);
  const m = input.int("m", n - 1, 1e6);
  const k = input.int("k", 2, n);
  input.endLine();
  input.ints("wormholes", k, 1, n, { distinct: true });
  input.graph("trains", n, m, { connected: true });
});
