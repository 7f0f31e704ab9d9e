import type { Validator } from "../../judge/jury/validator.ts";
import { warning } from "../../model/diagnostic.ts";
import { type Candidate, type InputContext, isWidest, type KnownInputs } from "./candidate.ts";
import { Effort, type Pace } from "./effort.ts";
import { generatorMakers } from "./from-generators.ts";
import { grammarMakers } from "./from-grammar.ts";
import { variationMaker } from "./from-tests.ts";
import type { InputMaker, Scale } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";
import { SeenInputs } from "./seen-inputs.ts";

/** A maker is given up after this many batches in a row without a new valid input. */
const MOST_EMPTY_BATCHES = 8;

interface Share {
  maker: InputMaker;
  effort: Effort;
  emptyBatches: number;
  opening?: Promise<void>;
  isOpen?: boolean;
}

/** Valid inputs from every maker that a package has, each once, in an order that follows from the seed and the pace. */
export class InputSource {
  pace: Pace = "quick";
  readonly #shares: Share[];
  readonly #efforts = new WeakMap<Candidate[], Effort>();
  readonly #seen = new SeenInputs();
  readonly #followsTime: boolean;
  #hasSkipped = false;

  /** With `followsTime`, very slow batches change the order, which then no longer follows from the seed. */
  constructor(
    runner: SearchRunner,
    knownInputs: KnownInputs,
    seed: number,
    { guided = [], followsTime = false }: { guided?: InputMaker[]; followsTime?: boolean } = {},
  ) {
    this.#followsTime = followsTime;
    const { grammar } = runner;
    const hasValidator = runner.validators.all.length > 0;
    if (!hasValidator) runner.warn(warning("no-validator", UNVALIDATED));
    const { contexts } = knownInputs;
    const widest = contexts.filter((context) => isWidest(context, contexts));
    const drawn = (author: Validator, context: InputContext): InputMaker[] =>
      grammarMakers(author, context, seed).filter(({ scale }) => scale === "small" || widest.includes(context));
    const makers = [
      ...(grammar ? contexts.flatMap((context) => drawn(grammar, context)) : []),
      ...guided,
      ...generatorMakers(knownInputs, { seed, hasValidator }),
      ...(hasValidator && !grammar ? [variationMaker(knownInputs, seed)] : []),
    ];
    this.#shares = makers.map((maker) => ({ maker, effort: new Effort(maker.scale), emptyBatches: 0 }));
  }

  /** The time of a compile, or of a very slow batch, has changed the order. */
  get isTimed(): boolean {
    return this.#hasSkipped || this.#shares.some(({ effort }) => effort.wasSlow);
  }

  /** The next batch, from the maker that has had least of its share. Undefined once all are given up. One call at a time. */
  async next(runner: SearchRunner, scale?: Scale): Promise<Candidate[] | undefined> {
    const live = this.#shares
      .filter(({ maker, emptyBatches }) => emptyBatches < MOST_EMPTY_BATCHES && (scale ?? maker.scale) === maker.scale)
      .sort((a, b) => a.effort.rank(this.pace) - b.effort.rank(this.pace));
    const [first] = live;
    if (!first) return undefined;
    runner.clock.check();
    first.opening ??= open(first);
    // While a guide compiles, quick inputs go on.
    const waits = first.isOpen || !first.maker.compiles || this.pace !== "quick";
    const share = waits ? first : (live.find(({ isOpen }) => isOpen) ?? first);
    this.#hasSkipped ||= share !== first;
    const { maker, effort } = share;
    await share.opening;
    const started = Date.now();
    const wanted = effort.nextBatch(this.pace, Math.max(...this.#shares.map(({ effort }) => effort.slowMs)));
    const made = await maker.next(runner, wanted);
    const fresh = made.filter(({ input }) => this.#seen.add(input));
    const valid = maker.isValidated ? fresh : await runner.validAmong(fresh, maker.author);
    effort.add(made.map(({ input }) => input.size));
    share.emptyBatches = valid.length > 0 ? 0 : share.emptyBatches + 1;
    if (this.#followsTime) effort.addTime("making", Date.now() - started, made.length, this.pace);
    this.#efforts.set(valid, effort);
    return valid;
  }

  /** Notes how long it took to try a batch. */
  addTime(batch: Candidate[], ms: number): void {
    this.#efforts.get(batch)?.addTime("trying", ms, batch.length, this.pace);
  }
}

/** A failure counts as open too, so that the maker gets its turn and the failure is met. */
function open(share: Share): Promise<void> {
  const opening = Promise.resolve(share.maker.open?.()).then(() => {});
  const note = (): boolean => (share.isOpen = true);
  opening.then(note, note);
  return opening;
}

const UNVALIDATED =
  "the package has no validator, so only its tests and seeded generators were tried, and no input was shrunk";
