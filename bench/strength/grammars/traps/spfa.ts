import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 2e5);
  const m = input.int("m", n - 1, 3e5);
  input.graph("roads", n, m, { connected: true, each: () => input.int("w", 1, 1e9) });
});
