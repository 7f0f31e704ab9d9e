import { defineInput } from "ojpack";

export default defineInput((input) => {
  const dice = ["t", "c", "o", "d", "i"].map((name) => input.int(name, 0, 10));
  input.require(
    dice.some((count) => count > 0),
    "there must be a die",
  );
});
