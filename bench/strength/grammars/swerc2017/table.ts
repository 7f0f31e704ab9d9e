import { defineInput } from "ojpack";

export default defineInput((input) => {
  const width = input.int("X", 1, 2000);
  const length = input.int("Y", 1, 2000);
  const n = input.int("N", 0, 1e6);
  const d = input.int("D", 1, 1e5);
  input.endLine();
  input.repeat(n, () => {
    input.int("x2", input.int("x1", 0, width - 1) + 1, width);
    input.int("y2", input.int("y1", 0, length - 1) + 1, length);
    input.endLine();
  });
  input.repeat(d, () => {
    input.int("x", 1, width);
    input.int("y", 1, length);
    input.endLine();
  });
});
