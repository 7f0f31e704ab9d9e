import { defineInput } from "ojpack";

export default defineInput((input) => {
  let depth = 0;
  for (const bracket of input.string("s", [2, 1e6], "()")) {
    depth += bracket === "(" ? 1 : -1;
    input.require(depth >= 0, "s must be balanced");
  }
  input.require(depth === 0, "s must be balanced");
});
