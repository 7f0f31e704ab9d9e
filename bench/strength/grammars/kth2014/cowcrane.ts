import { defineInput } from "ojpack";

export default defineInput((input) => {
  const from = [input.int("m", -1e8, 1e8), input.int("l", -1e8, 1e8)];
  input.endLine();
  const to = [input.int("M", -1e8, 1e8), input.int("L", -1e8, 1e8)];
  input.require(from[0] !== to[0] && from[1] !== to[1], "both cows must move");
  input.endLine();
  input.int("tm", 1, 1e8);
  input.int("tl", 1, 1e8);
});
