import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 3, 200);
  const m = input.int("m", 2, 10);
  input.matrix("f", m ** 3, 1, 1, m);
  input.ints("s", n, 1, m);
});
