import { defineInput } from "ojpack";

export default defineInput((input) => {
  const s = input.string("s", [1, 1e5], "a-z");
  input.endLine();
  input.int("k", 1, s.length);
});
