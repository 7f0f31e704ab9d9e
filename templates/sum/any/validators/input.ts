import { defineInput } from "ojpack";

// Describes the input. ojpack uses it to check every test, to make random tests and to shorten failing inputs.
export default defineInput((input, { max_n, max_value }) => {
  const n = input.int("n", 1, max_n);
  input.endLine();
  input.ints("a", n, 1, max_value);
  input.endLine();
});
