import type { Explored } from "../search/explore/explorer.ts";
import { bytesOf } from "../search/held-content.ts";

const HEAD_BYTES = 120;
const MOST_NUMBERS = 4;
/** Two numbers of at least this size are unlikely to be equal by chance. */
const LARGE = 100n;

/**
 * How the numbers of an input's first line relate to each other, and to an answer of one number. A jury tests k = n and
 * n = 1 because wrong solutions handle those cases differently, even if the reference does not.
 */
export function headTraits({ candidate, behaviour: { answer, kind } }: Explored): string[] {
  if (!answer) return [];
  const integersOf = (text = ""): bigint[] => (text.match(/(?<!\S)-?\d+(?!\S)/g) ?? []).map(BigInt);
  const [line] = bytesOf(candidate.input).toString("latin1", 0, HEAD_BYTES).split("\n", 1);
  const head = integersOf(line).slice(0, MOST_NUMBERS);
  const results = answer.size > HEAD_BYTES ? [] : integersOf(bytesOf(answer).toString("latin1"));
  const traits = head.flatMap((value, place) => [
    `${place} is ${value > 2n ? `odd ${value % 2n}` : value < 0n ? "negative" : value}`,
    `${place} has ${String(value).length >> 1} pairs of digits`,
    ...head.slice(0, place).map((before, other) => `${other} ${relation(before, value)} ${place}`),
    ...(results.length === 1 && value > 2n && results[0] === value ? [`${place} is the answer`] : []),
  ]);
  return traits.map((trait) => `head ${trait} ${kind}`);
}

function relation(a: bigint, b: bigint): string {
  const [low, high] = a < b ? [a, b] : [b, a];
  const divides = low > 1n && high % low === 0n;
  const distance = high - low <= 1n ? high - low : divides ? "multiple" : "far";
  return `${a < b} ${distance} ${low >= LARGE}`;
}
