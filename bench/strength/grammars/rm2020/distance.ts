import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 2e5);
  input.endLine();
  input.repeat(n, () => {
    input.int("s", 1, 1e6);
    input.int("a", 1, 1e6);
    input.endLine();
  });
});
