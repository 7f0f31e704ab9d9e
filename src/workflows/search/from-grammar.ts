import { Random } from "../../authoring/random/random.ts";
import { describeFailure } from "../../judge/jury/program.ts";
import type { Validator } from "../../judge/jury/validator.ts";
import type { ModuleWorker, Reply, SearchInput } from "../../judge/jury/worker/module-worker.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { ConstantValues } from "../../model/problem.ts";
import type { Candidate, InputContext } from "./candidate.ts";
import { HeldContent } from "./held-content.ts";
import { type InputMaker, LARGEST_SEED, type Scale } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";

type GrammarRequest = (worker: ModuleWorker, constants: ConstantValues) => Promise<Reply<SearchInput[]>>;

const FIRST_BATCH = 16;

/** A grammar's small and medium inputs. A size is how far above its lowest a count may go. */
export function grammarMakers(grammar: Validator, context: InputContext, seed: number): InputMaker[] {
  let started: Promise<unknown> | undefined;
  const open = (): Promise<unknown> => (started ??= grammar.program.worker().then((worker) => worker.describe()));
  const maker = (scale: Scale, sizes: (random: Random, wanted: number, isFirst: boolean) => number[]): InputMaker => {
    const random = new Random(seed + scale.length);
    let round = 0;
    const next = (runner: SearchRunner, wanted: number): Promise<Candidate[]> => {
      const draws = sizes(random, wanted, round++ === 0).map((size) => ({ seed: random.int(0, LARGEST_SEED), size }));
      return askGrammar(runner, grammar, context, async (worker, constants) => {
        const reply = await worker.draw(draws, constants, runner.clock.signal);
        runner.clock.check();
        return reply;
      });
    };
    return { scale, author: grammar, open, next };
  };
  const between = (random: Random, low: number, high: number): number =>
    Math.round(low * (high / low) ** random.real());
  return [
    maker("small", (random, wanted, isFirst) =>
      isFirst
        ? Array.from({ length: FIRST_BATCH }, (_, place) => Math.ceil(place / 3))
        : random.ints(wanted, 2, 10).sort((a, b) => a - b),
    ),
    maker("medium", (random, wanted) => random.array(wanted, () => between(random, 10, 200))),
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
  return (reply.ok ? reply.value : []).map((made) => ({
    input: contentOf(runner, made),
    context,
    origin: made.name ? `the grammar's ${made.name} input` : "an input drawn from the grammar",
  }));
}

export function contentOf({ services: { cache } }: SearchRunner, made: SearchInput): Content {
  return "bytes" in made ? new HeldContent(cache.blobs, made.bytes) : cache.blobs.adopt(made.location);
}

export function warnOfFailedDraw(
  runner: SearchRunner,
  { program }: Validator,
  failure: Parameters<typeof describeFailure>[0],
): void {
  const message = `could not draw some inputs, so the search went without them: ${describeFailure(failure)}`;
  runner.warn(warning("draw-failed", message, { file: program.path }));
}
