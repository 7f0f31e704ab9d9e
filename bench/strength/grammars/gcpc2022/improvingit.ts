import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 5e5);
  const m = input.int("m", 1, Math.floor(5e5 / n));
  input.endLine();
  input.repeat(n, (i) => {
    input.int("cost", 0, 1e9);
    input.ints("resale", Math.min(m, n - i), 0, 1e9);
    input.endLine();
  });
});
