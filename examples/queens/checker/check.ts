import { defineChecker } from "ojpack";

export default defineChecker(({ input, output }) => {
  const n = input.int();
  const columns = output.ints("the columns", n, 1, n);
  for (const [row, column] of columns.entries()) {
    const first = columns.findIndex((other, place) => other === column || Math.abs(other - column) === row - place);
    output.require(first === row, `the queens in rows ${first + 1} and ${row + 1} attack each other`);
  }
});
