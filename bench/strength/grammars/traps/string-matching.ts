import { defineInput } from "ojpack";

export default defineInput((input) => {
  const text = input.string("text", [1, 5e5], "a-z");
  input.endLine();
  input.string("word", [1, text.length], "a-z");
});
