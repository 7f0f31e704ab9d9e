import type { Grammar } from "../grammar/grammar.ts";
import { validate } from "../grammar/reader.ts";
import { Recorder } from "../grammar/record.ts";
import { enumerate, lowerByName, lowerEach, lowerElements } from "./lowering.ts";
import { removeThings } from "./removing.ts";
import { Search, type ShrinkAttempts } from "./search.ts";

/** Yields valid inputs, each simpler than the last one that failed, until no edit helps. */
export function* shrink(grammar: Grammar, input: Buffer): ShrinkAttempts {
  const recorder = new Recorder();
  const validation = validate(grammar, input, recorder);
  if (!validation.valid)
    throw new Error(`cannot shrink an invalid input: line ${validation.line}: ${validation.message}`);
  const search = new Search(grammar, recorder);
  if (yield* search.attempt([])) return;
  const pieces = new Map<string, number>();
  // Effort grows only when a round gains nothing, so one hard count cannot take all the time.
  for (let effort = 8; ; ) {
    const before = search.best;
    yield* removeThings(search, effort, pieces);
    if (search.best !== before) continue;
    if (effort >= 32 || before.values.length <= 100) {
      yield* lowerByName(search);
      yield* lowerElements(search, effort / 4);
      yield* lowerEach(search, before.values.length <= 4 * effort ? Infinity : effort / 8);
    }
    pieces.clear();
    if (search.best !== before) search.forgetInfluences();
    else if (effort >= before.values.length) break;
    else effort *= 4;
  }
  yield* enumerate(search);
}
