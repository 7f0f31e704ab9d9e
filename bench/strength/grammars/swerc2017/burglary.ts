import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1000);
  const m = input.int("m", 1, 5000);
  input.endLine();
  input.repeat(n, (i) => {
    input.string(i === 0 ? "top" : "shelf", m, i === 0 ? "-" : "-123456789");
    input.endLine();
    const ladders = input.string("wall", m, ".|").split("|").length - 1;
    input.require(ladders >= 1 && ladders <= 10, "a shelf has 1 to 10 ladders");
    input.endLine();
  });
});
