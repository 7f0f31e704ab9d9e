import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("n", 1, 1e9);
});
