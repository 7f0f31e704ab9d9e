import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 3, 4e5 - 1);
  const first = input.int("s1", Math.max(2, n + 1 - 2e5), Math.min(2e5, n - 1));
  const second = input.int("s2", n + 1 - first, n + 1 - first);
  input.endLine();
  const seen = new Set<number>();
  for (const size of [first, second]) {
    input.repeat(size, (i) => {
      const crate = input.int("crate", i === size - 1 ? 1 : 0, n);
      input.require(!seen.has(crate), "crates must be distinct");
      seen.add(crate);
    });
    input.endLine();
  }
});
