import { Random } from "../../authoring/random/random.ts";
import { excerpt } from "../../judge/excerpt.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import { pairFiles } from "../data/pair-files.ts";
import type { Candidate, InputContext } from "../search/candidate.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { SeenInputs } from "../search/seen-inputs.ts";
import type { GivenGenerator } from "./given-generator.ts";

const FIRST_BATCH = 4;
const USUAL_BATCH = 128;
const LARGEST_BATCH = 1024;
const BATCH_BYTES = 4 * 2 ** 20;
/**
 * The generator is given up after `calls` calls without a new valid input, plus `perInput` for each input it has given.
 */
const PATIENCE = { calls: 100, perInput: 10 };

/** The distinct valid inputs of one generator, each call with another seed. */
export class GeneratorSource {
  /** Whether a seed gives the same input again. Known after the first batch. */
  isRepeatable: boolean | undefined;
  readonly #generator: GivenGenerator;
  readonly #context: InputContext;
  readonly #random: Random;
  readonly #seen = new SeenInputs();
  #batch = FIRST_BATCH;
  #given = 0;
  #callsInVain = 0;

  constructor(generator: GivenGenerator, context: InputContext, seed: number) {
    this.#generator = generator;
    this.#context = context;
    this.#random = new Random(seed);
  }

  async next(runner: SearchRunner): Promise<Candidate[] | undefined> {
    if (this.#callsInVain >= PATIENCE.calls + PATIENCE.perInput * this.#given) return undefined;
    const seeds = this.#random.ints(this.#batch, 1, LARGEST_SEED);
    const made = await this.#generate(runner, seeds);
    this.isRepeatable ??= hashesOf(made) === hashesOf(await this.#generate(runner, seeds));
    const fresh = made.filter(({ input }) => this.#seen.add(input));
    const valid = await runner.validAmong(fresh);
    const invalid = fresh.find((candidate, place) => candidate !== valid[place]);
    if (invalid) await this.#warnOfInvalid(runner, invalid);
    const largest = made.reduce((most, { input }) => Math.max(most, input.size), 1);
    this.#batch = Math.min(
      2 * this.#batch,
      Math.max(USUAL_BATCH, this.#given >> 1),
      LARGEST_BATCH,
      Math.ceil(BATCH_BYTES / largest) + 1,
    );
    this.#given += valid.length;
    this.#callsInVain = valid.length > 0 ? 0 : this.#callsInVain + seeds.length;
    return valid;
  }

  async #generate(runner: SearchRunner, seeds: number[]): Promise<Candidate[]> {
    const { services, clock } = runner;
    const [generator, context] = [this.#generator, this.#context];
    const candidateOf = (input: Content, seed: number): Candidate => ({
      input,
      context,
      origin: `an input from ${generator.describe(seed)}`,
    });
    const printed = await generator.runQuickly(runner, seeds);
    const made = await services.sandbox.map([...seeds.entries()], async ([place, seed], { onStart }) => {
      if (printed[place]) return candidateOf(printed[place], seed);
      clock.check();
      const turn = { onStart, signal: clock.signal };
      const { files, failure } = await generator.run(services, seed, context.rules[0].constants, turn);
      clock.check();
      const call = generator.describe(seed);
      if (failure) runner.warn(warning("generator-failed", `${call} failed: ${failure}`, { file: generator.path }));
      return pairFiles(files).inputs.map(({ hash }) => candidateOf(services.cache.blobs.find(hash) as Content, seed));
    });
    return made.flat();
  }

  async #warnOfInvalid(runner: SearchRunner, { input, context, origin }: Candidate): Promise<void> {
    for (const rules of context.rules) {
      runner.clock.check();
      const result = await runner.validators.validate(input, rules);
      if (result.kind === "valid") continue;
      const message = `${origin} was skipped, since ${result.validator} rejects it: ${result.message}\n${excerpt(input)}`;
      return runner.warn(warning("invalid-input", message, { file: this.#generator.path }));
    }
  }
}

function hashesOf(candidates: Candidate[]): string {
  return candidates.map(({ input }) => input.hash).join();
}
