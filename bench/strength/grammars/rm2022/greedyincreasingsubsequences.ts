import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2e5);
  input.endLine();
  input.ints("a", n, 0, 1e9);
});
