import { defineInput } from "ojpack";

export default defineInput((input) => {
  const s = input.string("s", [1, 20], "A-Z");
  input.require(s.split("S").length - 1 <= 3, "S occurs at most three times");
});
