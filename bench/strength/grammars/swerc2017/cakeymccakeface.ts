import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2000);
  input.endLine();
  const m = input.int("m", 1, 2000);
  input.endLine();
  input.ints("entry", n, 0, 1e9, { sorted: true, distinct: true });
  input.endLine();
  input.ints("exit", m, 0, 1e9, { sorted: true, distinct: true });
});
