import { type Grammar, runGrammar } from "../grammar/grammar.ts";
import type { Sum } from "../grammar/input.ts";
import { clamp, type Integer } from "../grammar/integers.ts";
import { isSpan, Recorder, type Sequence, type Span, type Value } from "../grammar/record.ts";
import type { Plan, Structure } from "../grammar/source.ts";
import { type Meaning, Writer } from "../grammar/writer.ts";
import { repair } from "./repair.ts";

export interface Recorded {
  root: Sequence;
  values: Value[];
}

export interface Replayed extends Recorded {
  bytes: Buffer;
  /** The grammar ran to its end. Unless the replay was lenient, the bytes are then a valid input. */
  complete: boolean;
}

/**
 * Runs the grammar on an edited record. A value is clamped to its bounds, a missing one is its lowest, and a spare one
 * is dropped. A `lenient` replay ignores failed conditions. It is given up beyond `mostValues`.
 */
export function replay(grammar: Grammar, record: Sequence, mostValues: number, lenient = false): Replayed {
  const replayer = new Replayer(record, mostValues, lenient);
  let complete = true;
  try {
    runGrammar(grammar, replayer);
  } catch {
    complete = false;
  }
  const { root, values } = replayer.recorder;
  return { root, values, bytes: replayer.printer.bytes(), complete };
}

const EMPTY: Sequence = [];
/** The search for a value skips those that a shortened loop left over. After this many failures, it looks only this far. */
const LOOKAHEAD = 16;

class Replayer extends Writer {
  readonly recorder = new Recorder();
  private at = 0;
  private misses = 0;

  constructor(
    private sequence: Sequence,
    private readonly mostValues: number,
    private readonly lenient: boolean,
  ) {
    super();
  }

  span(count: number, element: (index: number, plan: Plan) => void, structure?: Structure): void {
    const elements = (this.take(undefined) as Span | undefined)?.elements ?? [];
    const record = this.recorder.span(structure);
    if (count > this.mostValues) this.reject("too large");
    const plan = structure && repair(structure, count, elements);
    const { sequence, at } = this;
    let index = 0;
    const next = (): void => element(index, plan);
    for (; index < count; index++) {
      this.sequence = elements[index] ?? EMPTY;
      this.at = 0;
      record(next);
    }
    this.sequence = sequence;
    this.at = at;
  }

  sum(_name: string, limit: number): Sum {
    let left = limit;
    return {
      int: (name, low, high) => {
        const value = this.integer(name, low, Math.min(high, left));
        left -= value;
        return value;
      },
    };
  }

  override require(condition: boolean, message: string): void {
    super.require(condition || this.lenient, message);
  }

  protected choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    if (this.recorder.values.length >= this.mostValues) this.reject("too large");
    const recorded = (this.take(name) as Value | undefined)?.value;
    const value = clamp(meaning?.planned ?? recorded ?? low, low, high);
    this.recorder.value(name, low, high, value);
    return value;
  }

  /** The next value of this name or, given none, the next span. */
  private take(name: string | undefined): Value | Span | undefined {
    const { sequence } = this;
    const end = this.misses < LOOKAHEAD ? sequence.length : Math.min(sequence.length, this.at + LOOKAHEAD);
    for (let at = this.at; at < end; at++) {
      const entry = sequence[at] as Value | Span;
      if ((isSpan(entry) ? undefined : entry.name) !== name) continue;
      this.at = at + 1;
      return entry;
    }
    if (end - this.at > LOOKAHEAD) this.misses++;
    return undefined;
  }
}
