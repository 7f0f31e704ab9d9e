import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1000);
  input.endLine();
  input.repeat(n, () => {
    input.oneOf("shape", ["circle", "square", "triangle"]);
    input.int("a", 1, 1e9);
    input.endLine();
  });
});
