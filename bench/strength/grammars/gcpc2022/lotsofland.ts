import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("l", 1, 100);
  input.int("w", 1, 100);
  input.int("n", 1, 26);
});
