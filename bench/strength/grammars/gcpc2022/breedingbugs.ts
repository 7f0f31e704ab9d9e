import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 749);
  input.endLine();
  input.ints("p", n, 1, 1e7 - 1);
});
