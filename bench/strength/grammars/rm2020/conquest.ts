import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 2e5);
  const m = input.int("m", 0, 2e5);
  input.endLine();
  input.graph("bridges", n, m);
  input.matrix("army", n, 1, 0, 1000);
});
