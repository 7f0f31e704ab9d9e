import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1000);
  input.int("k", 1, 1000);
  input.endLine();
  input.string("s", n, "LR");
});
