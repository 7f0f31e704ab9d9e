import { defineInput } from "ojpack";

// Describes the input. ojpack uses it to check every test, to make random tests and to shorten failing inputs.
export default defineInput((input, { max_n }) => {
  const n = input.int("n", 1, max_n);
  input.int("secret", 1, n);
  input.endLine();
});
