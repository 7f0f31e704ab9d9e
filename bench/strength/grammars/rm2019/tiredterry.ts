import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 86_400);
  const p = input.int("p", 1, n);
  input.int("d", 1, p);
  input.endLine();
  input.string("s", n, "WZ");
});
