import { readFileSync } from "node:fs";
import { Random } from "../../authoring/random/random.ts";
import { bySize, type KnownInputs } from "./candidate.ts";
import { HeldContent } from "./held-content.ts";
import { type InputMaker, SMALL_BYTES } from "./input-maker.ts";

const MOST_MODELS = 50;

/** Small stored tests with a few tokens changed, for packages without a grammar. Many are not valid. */
export function variationMaker({ stored }: KnownInputs, seed: number): InputMaker {
  const random = new Random(seed);
  const models = stored
    .filter(({ input }) => input.size > 1 && input.size <= SMALL_BYTES)
    .sort(bySize)
    .slice(0, MOST_MODELS)
    .map((candidate) => ({ ...candidate, text: readFileSync(candidate.input.location, "latin1") }));
  const numbers = models.flatMap(({ text }) => text.match(/-?\d+/g) ?? []).map(BigInt);
  return {
    scale: "small",
    next: async (runner, wanted) =>
      random.array(models.length > 0 ? wanted : 0, () => {
        const { text, context, origin } = random.pick(models);
        const input = new HeldContent(runner.services.cache.blobs, Buffer.from(vary(text, numbers, random), "latin1"));
        return { input, context, origin: `a variation of ${origin}` };
      }),
  };
}

function vary(text: string, numbers: bigint[], random: Random): string {
  const pieces = text.split(/(\s+)/);
  const places = [...pieces.keys()].filter((place) => place % 2 === 0 && pieces[place]);
  const changes = places.length === 0 ? 0 : random.pick([1, 2, 3, Math.ceil(places.length / 2)]);
  for (let change = 0; change < changes; change++) {
    const place = random.pick(places);
    const token = pieces[place] as string;
    const other = pieces[random.pick(places)] as string;
    pieces[place] = /^-?\d+$/.test(token)
      ? String(varyNumber(BigInt(token), numbers, random))
      : varyWord(token, other, random);
  }
  return pieces.join("");
}

function varyNumber(value: bigint, numbers: bigint[], random: Random): bigint {
  const known = random.pick(numbers);
  const between = random.bigint(value < known ? value : known, value < known ? known : value);
  const small = random.bigint(0, 10);
  return random.pick([value - 1n, value + 1n, value * 2n, -value, known, known, between, between, small, small]);
}

/** Its length stays, since a count may depend on it. */
function varyWord(word: string, other: string, random: Random): string {
  const place = random.int(0, word.length - 1);
  return word.slice(0, place) + random.pick(word + other) + word.slice(place + 1);
}
