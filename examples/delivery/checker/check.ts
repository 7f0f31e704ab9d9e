import { defineChecker, type TokenReader } from "ojpack";

export default defineChecker(({ input, output, answer }) => {
  const n = input.int();
  const houses = Array.from({ length: n }, () => ({ x: input.int(), y: input.int() }));

  // Reads either file: a fault in `output` is a wrong answer, and one in `answer` is the jury's error.
  const lengthOf = (reader: TokenReader): number => {
    const order = reader.ints("the houses", n, 1, n);
    reader.require(new Set(order).size === n, "a house is visited twice");
    const round = order.flatMap((house) => houses[house - 1] ?? []);
    return round.reduce((sum, { x, y }, index) => {
      const last = round.at(index - 1) ?? { x, y };
      return sum + Math.abs(x - last.x) + Math.abs(y - last.y);
    }, 0);
  };

  const [best, length] = [lengthOf(answer), lengthOf(output)];
  return { fraction: length === best ? 1 : best / length, message: `the length is ${length}, and the jury's ${best}` };
});
