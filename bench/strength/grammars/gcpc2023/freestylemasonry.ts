import { defineInput } from "ojpack";

export default defineInput((input) => {
  const w = input.int("w", 1, 2e5);
  input.int("h", 1, 1e6);
  input.endLine();
  input.ints("heights", w, 0, 1e6);
});
