import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.string("chain", [1, 50], "a-z");
  input.endLine();
  const children = input.int("C", 1, 200);
  input.endLine();
  input.repeat(children, () => {
    input.string("portion", [1, 50], "a-z");
    input.int("price", 0, 1e6);
    input.endLine();
  });
});
