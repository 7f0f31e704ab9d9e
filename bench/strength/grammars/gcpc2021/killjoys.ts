import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e6);
  const m = input.int("m", 0, 1e6);
  const p = input.int("p", 3, 1e9);
  let divisor = 2;
  while (divisor * divisor <= p && p % divisor !== 0) divisor++;
  input.require(divisor * divisor > p, "p must be prime");
  input.graph("dislikes", n, m, { multi: true });
});
