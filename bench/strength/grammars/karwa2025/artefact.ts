import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 300);
  input.endLine();
  input.ints("a", n, 1, 1e9);
});
