import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2e5);
  input.endLine();
  input.ints("x", n, 1, 1e6, { distinct: true, sorted: true });
  input.endLine();
  const q = input.int("q", 1, 2e5);
  input.matrix("frog", q, 1, 1, n);
});
