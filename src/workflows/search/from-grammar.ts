import { Random } from "../../authoring/random/random.ts";
import { describeFailure } from "../../judge/jury/program.ts";
import type { Validator } from "../../judge/jury/validator.ts";
import type { MadeFile, ModuleWorker, Reply } from "../../judge/jury/worker/module-worker.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Constants } from "../../model/problem.ts";
import type { Candidate, InputContext } from "./candidate.ts";
import { type InputMaker, LARGEST_SEED, type Scale } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";

type GrammarRequest = (worker: ModuleWorker, constants: Constants) => Promise<Reply<MadeFile[]>>;

const FIRST_BATCH = 16;
const LARGEST_BATCH = 128;

/** A grammar's inputs, at each scale. A size is how far above its lowest a count may go. */
export function grammarMakers(grammar: Validator, context: InputContext, seed: number): InputMaker[] {
  const maker = (scale: Scale, sizes: (random: Random, round: number) => number[]): InputMaker => {
    const random = new Random(seed + scale.length);
    let round = 0;
    const next = (runner: SearchRunner): Promise<Candidate[]> => {
      const draws = sizes(random, round++).map((size) => ({ seed: random.int(0, LARGEST_SEED), size }));
      return askGrammar(runner, grammar, context, (worker, constants) => worker.draw(draws, constants));
    };
    return { scale, author: grammar, next };
  };
  const between = (random: Random, low: number, high: number): number =>
    Math.round(low * (high / low) ** random.real());
  let largestIsDue = true;
  return [
    maker("small", (random, round) =>
      round === 0
        ? Array.from({ length: FIRST_BATCH }, (_, place) => Math.ceil(place / 3))
        : random.ints(Math.min(FIRST_BATCH << Math.min(round, 8), LARGEST_BATCH), 2, 10).sort((a, b) => a - b),
    ),
    maker("medium", (random) => random.array(FIRST_BATCH, () => between(random, 10, 200))),
    maker("large", (random) => [random.chance(0.3) ? Infinity : between(random, 200, 200_000)]),
    {
      scale: "largest",
      author: grammar,
      async next(runner) {
        if (!largestIsDue) return [];
        largestIsDue = false;
        return askGrammar(runner, grammar, context, (worker, constants) => worker.largest(constants));
      },
    },
  ];
}

/** Gives no input, and a warning, where the grammar cannot make what was asked for. */
export async function askGrammar(
  runner: SearchRunner,
  grammar: Validator,
  context: InputContext,
  request: GrammarRequest,
): Promise<Candidate[]> {
  const reply = await request(await grammar.program.worker(), context.rules[0].constants);
  if (!reply.ok) warnOfFailedDraw(runner, grammar, reply);
  return (reply.ok ? reply.value : []).map(({ name, location }) => ({
    input: runner.services.cache.blobs.adopt(location),
    context,
    origin: name ? `the grammar's ${name} input` : "an input drawn from the grammar",
  }));
}

export function warnOfFailedDraw(
  runner: SearchRunner,
  { program }: Validator,
  failure: Parameters<typeof describeFailure>[0],
): void {
  const message = `could not draw some inputs, so the search went without them: ${describeFailure(failure)}`;
  runner.warn(warning("draw-failed", message, { file: program.path }));
}
