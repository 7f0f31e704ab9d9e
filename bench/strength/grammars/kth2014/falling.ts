import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("D", 1, 2e5);
});
