import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 3, 2e5);
  const r = input.int("r", 10, 2e8);
  input.endLine();
  const places = new Map<string, number>();
  input.repeat(n, (i) => {
    const x = input.int("x", -r, r);
    const y = input.int("y", -r, r);
    input.require(BigInt(x) ** 2n + BigInt(y) ** 2n <= BigInt(r) ** 2n, "a candle must be on the cake");
    input.require((places.get(`${x} ${y}`) ?? i) >= i, "candles must differ");
    places.set(`${x} ${y}`, i);
    input.endLine();
  });
});
