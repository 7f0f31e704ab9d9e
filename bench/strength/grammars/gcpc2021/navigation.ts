import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 5e5);
  const m = input.int("m", 1, 5e5);
  const k = input.int("k", 1, 1000);
  input.endLine();
  const total = input.sum("sum of l", 5e5);
  input.repeat(m, () => {
    input.int("u", 1, n);
    input.int("v", 1, n);
    input.int("t", 1, 1e6);
    input.endLine();
    input.ints("c", total.int("l", 1, k), 1, k, { distinct: true });
    input.endLine();
  });
});
