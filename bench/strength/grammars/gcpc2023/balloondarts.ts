import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e4);
  input.endLine();
  const seen = new Set<string>();
  input.repeat(n, () => {
    const place = `${input.int("x", -1e9, 1e9)} ${input.int("y", -1e9, 1e9)}`;
    input.require(!seen.has(place), "balloons must be distinct");
    seen.add(place);
    input.endLine();
  });
});
