import { defineInput } from "ojpack";

export default defineInput((input, { max_hands }) => {
  input.oneOf("role", ["show"]);
  input.endLine();
  const hands = input.int("hands", 1, max_hands);
  input.endLine();
  input.repeat(hands, () => {
    input.ints("cards", 5, 1, 52, { distinct: true });
    input.endLine();
  });
});
