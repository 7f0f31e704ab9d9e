import type { Validator } from "../../judge/jury/validator.ts";
import { warning } from "../../model/diagnostic.ts";
import { type Candidate, type InputContext, isWidest, type KnownInputs } from "./candidate.ts";
import type { Guide } from "./explore/guide.ts";
import { guidedMakers } from "./explore/makers.ts";
import { generatorMakers } from "./from-generators.ts";
import { grammarMakers } from "./from-grammar.ts";
import { variationMaker } from "./from-tests.ts";
import { type InputMaker, type Scale, SMALL_BYTES } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";

/** The share of the effort that a maker gets, and how many small inputs go before its first. Making one of its inputs costs as much as trying `cost` small ones. */
const SHARES: Record<Scale, { weight: number; after: number; cost?: number; isLarge?: true }> = {
  small: { weight: 8, after: 0 },
  medium: { weight: 2, after: 48 },
  largest: { weight: 1, after: 150 },
  large: { weight: 0.5, after: 300, isLarge: true },
  guided: { weight: 4, after: 400, cost: 3 },
  themed: { weight: 10, after: 600, cost: 100, isLarge: true },
};
/** A maker of large inputs that has made this many small ones gets half its share. */
const STUNTED_INPUTS = 8;
/** Each program is started once for a batch, so batches grow with the search, up to this. */
const LARGEST_BATCH = { inputs: 1024, bytes: 2 ** 20 };
/** A maker is given up after this many batches in a row without a new valid input. */
const MOST_EMPTY_BATCHES = 8;
const MOST_REMEMBERED = 4_000_000;

interface Share {
  maker: InputMaker;
  effort: number;
  emptyBatches: number;
  /** What it has made so far. */
  inputs: number;
  bytes: number;
}

/** Valid inputs from every maker that a package has, each once. Effort is counted in bytes, so a seed fixes the order. */
export class InputSource {
  readonly #shares: Share[];
  readonly #seen = new Set<number>();

  constructor(runner: SearchRunner, knownInputs: KnownInputs, seed: number, openGuide?: () => Promise<Guide>) {
    const { grammar } = runner;
    const hasValidator = runner.validators.all.length > 0;
    if (!hasValidator) runner.warn(warning("no-validator", UNVALIDATED));
    const { contexts, stored } = knownInputs;
    const widest = contexts.filter((context) => isWidest(context, contexts));
    const drawn = (author: Validator, context: InputContext): InputMaker[] =>
      grammarMakers(author, context, seed).filter(({ scale }) => scale === "small" || widest.includes(context));
    const makers = [
      ...(grammar ? contexts.flatMap((context) => drawn(grammar, context)) : []),
      ...(grammar && openGuide
        ? widest.flatMap((context) => guidedMakers(grammar, context, { openGuide, stored, seed }))
        : []),
      ...generatorMakers(knownInputs, { seed, hasValidator }),
      ...(hasValidator && !grammar ? [variationMaker(knownInputs, seed)] : []),
    ];
    this.#shares = makers.map((maker) => {
      const effort = (SHARES[maker.scale].after * SMALL_BYTES) / SHARES.small.weight;
      return { maker, effort, emptyBatches: 0, inputs: 0, bytes: 0 };
    });
  }

  /** The next batch, from the maker that has had least of its share. Undefined once all are given up. One call at a time. */
  async next(runner: SearchRunner, scale?: Scale): Promise<Candidate[] | undefined> {
    const [share] = this.#shares
      .filter(({ maker, emptyBatches }) => emptyBatches < MOST_EMPTY_BATCHES && (scale ?? maker.scale) === maker.scale)
      .sort((a, b) => a.effort - b.effort);
    if (!share) return undefined;
    runner.clock.check();
    const { maker } = share;
    const made = await maker.next(runner, nextBatchSize(share));
    const fresh = made.filter((candidate) => this.#isNew(candidate));
    const valid = maker.isValidated ? fresh : await runner.validAmong(fresh, maker.author);
    const { weight, cost = 1, isLarge } = SHARES[maker.scale];
    const bytes = made.reduce((sum, { input }) => sum + input.size, 0);
    share.inputs += made.length;
    share.bytes += bytes;
    // Where even the large inputs are small, the other makers give their like more cheaply.
    const isStunted = isLarge && share.bytes < share.inputs * SMALL_BYTES;
    const surcharge = isStunted ? 1 + share.inputs / STUNTED_INPUTS : 1;
    share.effort += (bytes + (made.length + 1) * cost * surcharge * SMALL_BYTES) / weight;
    share.emptyBatches = valid.length > 0 ? 0 : share.emptyBatches + 1;
    return valid;
  }

  #isNew({ input }: Candidate): boolean {
    const short = Number.parseInt(input.hash.slice(0, 13), 16);
    if (this.#seen.has(short)) return false;
    if (this.#seen.size < MOST_REMEMBERED) this.#seen.add(short);
    return true;
  }
}

/** Half of what the maker has made, so that with slow programs too the other makers soon get their turn. */
function nextBatchSize({ inputs, bytes }: Share): number {
  return Math.ceil(Math.min(inputs / 2, LARGEST_BATCH.inputs, (LARGEST_BATCH.bytes * inputs) / (bytes + 1)));
}

const UNVALIDATED =
  "the package has no validator, so only its tests and seeded generators were tried, and no input was shrunk";
