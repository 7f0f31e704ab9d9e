import { defineInput } from "ojpack";

export default defineInput((input, { max_n, max_place }) => {
  const n = input.int("n", 3, max_n);
  input.endLine();
  input.repeat(n, () => {
    input.int("x", 0, max_place);
    input.int("y", 0, max_place);
    input.endLine();
  });
});
