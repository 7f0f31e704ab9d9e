import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2e5);
  input.int("d", 1, 1e9);
  input.endLine();
  input.ints("a", n, 0, 1e9);
});
