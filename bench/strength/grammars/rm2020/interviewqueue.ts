import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  input.endLine();
  input.ints("v", n, 0, 1e9);
});
