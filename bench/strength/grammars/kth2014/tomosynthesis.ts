import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("N", 2, 100);
  input.endLine();
  const placed: [number, number, number][] = [];
  input.repeat(n, (index) => {
    const x = input.decimal("x", -1000, 1000, [0, 8]);
    const y = input.decimal("y", -1000, 1000, [0, 8]);
    const r = input.decimal("r", 1e-8, 1000, [0, 8]);
    placed.length = index;
    input.require(
      placed.every(([a, b, c]) => Math.hypot(a - x, b - y) > c + r),
      "cylinders must not touch",
    );
    placed.push([x, y, r]);
    input.endLine();
  });
});
