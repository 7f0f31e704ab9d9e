import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  const q = input.int("q", 1, 1e5);
  input.endLine();
  input.bigints("a", n, 0, 10n ** 18n, { distinct: true });
  input.endLine();
  input.repeat(q, () => {
    input.bigint("p", 0, 10n ** 18n);
    input.endLine();
  });
});
