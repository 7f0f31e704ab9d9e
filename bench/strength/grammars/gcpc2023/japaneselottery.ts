import { defineInput } from "ojpack";

export default defineInput((input) => {
  const w = input.int("w", 2, 20);
  const h = input.int("h", 1, 2e5);
  const q = input.int("q", 1, 2e5);
  input.endLine();
  const bars = new Map<number, number>();
  input.repeat(q, () => {
    const y = input.int("y", 1, h);
    const bar = bars.get(y);
    const x1 = input.int("x1", bar ?? 1, bar ? bar + 1 : w);
    const x2 = input.int("x2", bar ?? Math.max(1, x1 - 1), bar ? bar + 1 : Math.min(w, x1 + 1));
    input.require(x1 !== x2, "the legs must be adjacent");
    if (bar) bars.delete(y);
    else bars.set(y, Math.min(x1, x2));
    input.endLine();
  });
});
