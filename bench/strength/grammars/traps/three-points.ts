import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 3, 100);
  input.endLine();
  input.repeat(n, () => {
    input.int("x", -1e9, 1e9);
    input.int("y", -1e9, 1e9);
    input.endLine();
  });
});
