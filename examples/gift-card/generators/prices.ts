import { defineGenerator } from "ojpack";

// Random prices nearly always hold many pairs that fit. Here no pair fits; with --one-pair, only the last two do.
export default defineGenerator(({ random, args, constants: { max_n, max_price } }) => {
  const step = (): number => 4 * random.int(1, max_price / 8);
  const card = max_price / 2 + 2 + step();
  // No two multiples of 4 add up to the card. Half of the card tempts a solution to buy one gift twice.
  const prices = random.array(max_n, step);
  prices[0] = card / 2;
  if (args.includes("--one-pair")) prices.splice(-2, 2, 2, card - 2);
  return [[max_n, card], prices];
});
