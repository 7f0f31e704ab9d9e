import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 3, 1e5);
  input.endLine();
  input.ints("A", n, 1, 1e4);
  input.endLine();
  input.ints("B", n, 1, 1e4);
});
