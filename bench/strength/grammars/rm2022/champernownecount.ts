import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("n", 1, 1e5);
  input.int("k", 1, 1e9);
});
