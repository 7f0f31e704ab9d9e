import { readFileSync } from "node:fs";
import type { Validator } from "../../judge/jury/validator.ts";
import type { Candidate } from "./candidate.ts";
import { SMALL_BYTES } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";
import { shrinkText } from "./shrink-text.ts";

export interface ShrinkResult<Failure> {
  /** Unset where no smaller input failed. */
  smaller?: { candidate: Candidate; failure: Failure };
  /** Neither the clock nor the budget cut it short. */
  finished: boolean;
}

class BudgetSpent extends Error {}

/**
 * Looks for the smallest valid input on which `attempt` still gives a failure: by the grammar, else by lines and numbers.
 * `budget` is a number of small inputs; a large input counts as several.
 */
export async function shrink<Failure>(
  runner: SearchRunner,
  start: Candidate,
  attempt: (runner: SearchRunner, candidate: Candidate) => Promise<Failure | undefined>,
  budget = Infinity,
): Promise<ShrinkResult<Failure>> {
  if (runner.validators.all.length === 0) return { finished: true };
  const { grammar } = runner;
  let smaller: ShrinkResult<Failure>["smaller"];
  let holder: SearchRunner | undefined;
  let spent = 0;
  const stillFails = async (bytes: Buffer): Promise<boolean> => {
    spent += 1 + bytes.length / (16 * SMALL_BYTES);
    if (spent > budget) throw new BudgetSpent();
    const own = runner.fork();
    const candidate = { input: own.services.cache.blobs.put(bytes), context: start.context, origin: start.origin };
    const failure = (await own.isValid(candidate)) ? await attempt(own, candidate) : undefined;
    runner.clock.check();
    (failure === undefined ? own : holder)?.discard();
    if (failure !== undefined) [smaller, holder] = [{ candidate, failure }, own];
    return failure !== undefined;
  };
  const bytes = readFileSync(start.input.location);
  const finished = await runner.clock
    .within(() => (grammar ? byGrammar(runner, grammar, start, bytes, stillFails) : byText(bytes, stillFails)))
    .catch((cause) => {
      if (!(cause instanceof BudgetSpent)) throw cause;
    });
  return { smaller, finished: finished === true };
}

type StillFails = (candidate: Buffer) => Promise<boolean>;

async function byGrammar(
  runner: SearchRunner,
  { program }: Validator,
  start: Candidate,
  bytes: Buffer,
  ask: StillFails,
): Promise<boolean> {
  const reply = await (await program.worker()).shrink(
    bytes,
    start.context.rules[0].constants,
    ask,
    runner.clock.deadline,
  );
  return reply.ok ? reply.value.finished : byText(bytes, ask);
}

async function byText(bytes: Buffer, ask: StillFails): Promise<boolean> {
  const trials = shrinkText(bytes.toString("latin1"));
  for (let step = trials.next(); !step.done; ) step = trials.next(await ask(Buffer.from(step.value, "latin1")));
  return true;
}
