import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 1e5);
  const q = input.int("q", 1, 1e5);
  input.endLine();
  const closed = new Set<number>();
  input.repeat(q, () => {
    const event = input.oneOf("event", ["?", "-", "+"]);
    const a = input.int("a", 1, n);
    if (event === "?") {
      input.require(input.int("b", 1, n) !== a, "a and b must differ");
    } else if (event === "-") {
      input.require(!closed.has(a), "a must be open");
      closed.add(a);
    } else {
      input.require(closed.has(a), "a must be closed");
      closed.delete(a);
    }
    input.endLine();
  });
});
