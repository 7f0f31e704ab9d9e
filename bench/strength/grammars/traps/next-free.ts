import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2e5);
  const q = input.int("q", 1, 2e5);
  input.endLine();
  let busy = 0;
  input.repeat(n, () => {
    busy = input.int("busy", busy + 1, 1e9);
  });
  input.endLine();
  input.matrix("day", q, 1, 1, 1e9);
});
