import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 400);
  const k = input.int("k", 1, Math.min(n, 20));
  input.endLine();
  input.require(new Set(input.string("s", n, "a-z")).size === k, "there must be k types");
});
