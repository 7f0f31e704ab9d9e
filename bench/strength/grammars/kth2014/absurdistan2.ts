import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("N", 2, 140);
});
