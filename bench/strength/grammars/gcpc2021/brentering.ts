import { defineInput } from "ojpack";

export default defineInput((input) => {
  const s = input.string("s", [1, 50], "A-Za-z");
  input.require(/^.[a-z]*$/.test(s), "only the first letter may be a capital");
  input.require(/[aeiou]/.test(s), "s must have a lowercase vowel");
});
