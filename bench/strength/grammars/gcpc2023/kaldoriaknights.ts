import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e6);
  const h = input.int("h", 0, Math.min(n, 5000));
  input.endLine();
  const total = input.sum("sum of k", n);
  input.repeat(h, () => {
    total.int("k", 1, n);
    input.endLine();
  });
});
