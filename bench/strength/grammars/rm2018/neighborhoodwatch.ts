import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2e5);
  const k = input.int("k", 0, n);
  input.endLine();
  let house = 0;
  input.repeat(k, (i) => {
    house = input.int("house", house + 1, n - (k - 1 - i));
    input.endLine();
  });
});
