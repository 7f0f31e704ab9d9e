import { defineInput } from "ojpack";

export default defineInput((input, { max_n, max_value }) => {
  const n = input.int("n", 1, max_n);
  input.endLine();
  input.ints("x", n, 1, max_value);
  input.endLine();
});
