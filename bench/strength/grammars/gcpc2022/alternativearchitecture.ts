import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("a", 2, 1e6);
  input.int("b", 2, 1e6);
});
