import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  input.endLine();
  const positions = input.ints("a", n, 0, 1e7 - 1, { distinct: true });
  input.endLine();
  input.ints("v", n, 1, 1e7);
  input.endLine();
  input.int("c", positions.reduce((a, b) => Math.max(a, b)) + 1, 1e7);
});
