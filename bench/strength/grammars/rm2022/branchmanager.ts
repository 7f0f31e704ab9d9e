import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 2e5);
  const m = input.int("m", 2, 2e5);
  input.endLine();
  const roads = input.tree("roads", n, { ordered: true });
  input.require(new Set(roads.map(([, b]) => b)).size === n - 1, "city 1 must be the root");
  input.repeat(m, () => {
    input.int("d", 2, n);
    input.endLine();
  });
});
