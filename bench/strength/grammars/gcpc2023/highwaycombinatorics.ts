import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("n", 0, 1e9 + 6);
});
