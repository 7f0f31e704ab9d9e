import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  const m = input.int("m", 1, 1e5);
  const most = 10n ** 18n;
  let fold = input.bigint("length", n + 1, most);
  input.endLine();
  input.repeat(n, (i) => {
    fold = input.bigint("fold", n - i, fold - 1n);
  });
  input.endLine();
  input.bigints("cut", m, -most, most, { sorted: true, distinct: true });
});
