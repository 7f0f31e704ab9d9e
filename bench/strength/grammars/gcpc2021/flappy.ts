import { defineInput } from "ojpack";

export default defineInput((input) => {
  let x = input.int("xs", -1e9, 1e9 - 1);
  input.int("ys", -1e9, 1e9);
  const end = input.int("xt", x + 1, 1e9);
  input.int("yt", -1e9, 1e9);
  input.endLine();
  const n = input.int("n", 0, Math.min(1e6, end - x - 1));
  input.endLine();
  input.repeat(n, (i) => {
    x = input.int("x", x + 1, end - n + i);
    const low = input.int("y1", -1e9, 1e9 - 1);
    input.int("y2", low + 1, 1e9);
    input.endLine();
  });
});
