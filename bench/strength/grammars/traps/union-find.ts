import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 2, 2e5);
  const m = input.int("m", 1, 2e5);
  input.graph("bridges", n, m, { multi: true });
});
