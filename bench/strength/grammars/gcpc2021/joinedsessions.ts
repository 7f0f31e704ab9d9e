import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 1e6);
  input.endLine();
  input.repeat(n, () => {
    const a = input.int("a", 0, 1e9);
    input.int("b", a, 1e9);
    input.endLine();
  });
});
