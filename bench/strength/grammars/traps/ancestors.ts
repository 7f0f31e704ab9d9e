import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 2e5);
  const q = input.int("q", 1, 2e5);
  input.endLine();
  input.parents("p", n);
  input.matrix("node", q, 2, 1, n);
});
