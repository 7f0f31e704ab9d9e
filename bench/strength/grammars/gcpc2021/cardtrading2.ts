import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  input.endLine();
  const prices = new Set<number>();
  input.repeat(n, () => {
    const p = input.decimal("p", 0.01, 1e4, 2);
    const b = input.int("b", 0, 1e6);
    const s = input.int("s", 0, 1e6);
    input.require(b + s > 0, "a price needs an offer");
    input.require(!prices.has(p), "prices must be distinct");
    prices.add(p);
    input.endLine();
  });
});
