import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 150_000);
  input.endLine();
  input.string("encrypted", n, "a-z");
  input.endLine();
  input.string("guess", n, "a-z");
});
