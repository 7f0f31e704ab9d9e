import { defineInput } from "ojpack";

export default defineInput((input) => {
  const moduli = input.repeat(3, () => {
    const m = input.int("m", 2, 1e6);
    let divisor = 2;
    while (divisor * divisor <= m && m % divisor !== 0) divisor++;
    input.require(divisor * divisor > m, "m must be prime");
    return m;
  });
  input.require(new Set(moduli).size === 3, "the primes must differ");
  input.endLine();
  for (const m of moduli) input.int("x", 0, m - 1);
  input.endLine();
  input.ints("y", 3, 0, 300);
});
