import { defineInput } from "ojpack";

export default defineInput((input) => {
  const d = input.int("d", 3, 1e6);
  const s = input.int("s", 1, d - 2);
  input.int("e", 1, d - s - 1);
});
