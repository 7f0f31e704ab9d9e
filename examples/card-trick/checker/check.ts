import { defineChecker, type TokenReader } from "ojpack";

function readRows(reader: TokenReader, width: number): number[][] {
  reader.token("the role");
  return Array.from({ length: reader.int() }, () => reader.ints("cards", width));
}

export default defineChecker(({ input, output, pass, passInput, nextPass }) => {
  const hands = readRows(input, 5);
  if (pass === 1) {
    nextPass("guess");
    nextPass(hands.length);
    for (const [index, hand] of hands.entries()) {
      const shown = output.ints("the shown cards", 4, 1, 52);
      const hidden = hand.filter((card) => !shown.includes(card));
      output.require(hidden.length === 1, `hand ${index + 1}: these are not four of its cards`);
      nextPass(shown);
    }
    return;
  }
  for (const [index, shown] of readRows(passInput, 4).entries()) {
    const hidden = hands[index]?.find((card) => !shown.includes(card));
    const guess = output.int("the guess", 1, 52);
    output.require(guess === hidden, `hand ${index + 1}: the hidden card is ${hidden}, not ${guess}`);
  }
});
