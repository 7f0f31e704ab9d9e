import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e6);
  input.endLine();
  const places = new Map<string, number>();
  const totals = [0];
  input.repeat(n, (i) => {
    const used = totals[i] ?? 0;
    const word = input.string("word", [1, 1e6 - used - (n - 1 - i)], "a-z");
    input.require((places.get(word) ?? i) >= i, "words must differ");
    places.set(word, i);
    totals[i + 1] = used + word.length;
    input.endLine();
  });
});
