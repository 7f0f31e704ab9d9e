import { defineGenerator } from "ojpack";

// Arguments: the largest n, and the largest value. A generator returns the input's lines.
export default defineGenerator(({ random, args }) => {
  const n = random.int(1, Number(args[0]));
  return [n, random.ints(n, 1, Number(args[1]))];
});
