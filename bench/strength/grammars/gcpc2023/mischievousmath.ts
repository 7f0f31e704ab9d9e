import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("d", 1, 100);
});
