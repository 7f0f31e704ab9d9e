import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 700);
  const m = input.int("m", 1, 700);
  input.endLine();
  input.int("is", 0, n - 1);
  input.int("js", 0, m - 1);
  input.int("it", 0, n - 1);
  input.int("jt", 0, m - 1);
  input.endLine();
  input.grid("map", n, m, "+P");
});
