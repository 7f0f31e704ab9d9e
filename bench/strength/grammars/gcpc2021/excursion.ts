import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 1e5);
  const m = input.int("m", n - 1, 1e5);
  input.endLine();
  const cities = input.repeat(m, () => {
    const i = input.int("i", 1, n - 1);
    input.int("d", 1, 1e4);
    input.int("c", 1, 1e6);
    input.endLine();
    return i;
  });
  input.require(new Set(cities).size === n - 1, "each city needs a road to the next");
  const q = input.int("q", 1, 1e5);
  input.matrix("w", q, 1, 1, 1e6);
});
