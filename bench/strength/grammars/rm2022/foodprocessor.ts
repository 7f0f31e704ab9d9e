import { defineInput } from "ojpack";

export default defineInput((input) => {
  const s = input.int("s", 2, 1e6);
  input.int("t", 1, s - 1);
  const n = input.int("n", 1, 1e5);
  input.endLine();
  input.repeat(n, () => {
    input.int("m", 1, 1e6);
    input.int("h", 1, 1e6);
    input.endLine();
  });
});
