import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("N", 0, 1e9);
  input.endLine();
  input.int("X", 1, 1e9);
});
