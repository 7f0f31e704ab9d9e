import { createHash } from "node:crypto";
import type { Grammar } from "../grammar/grammar.ts";
import { clamp, plus } from "../grammar/integers.ts";
import { isSpan, type Sequence, type Value } from "../grammar/record.ts";
import { type Influence, nudge } from "./influence.ts";
import { type Recorded, type Replayed, replay } from "./replay.ts";

/** Yields candidates, and is told of each whether it still fails. */
export type ShrinkAttempts<Result = void> = Generator<Buffer, Result, boolean>;

const MOST_STUDIED = 20_000;
const ABRIDGED = 200;

/** The smallest failing record so far, and what has been tried. */
export class Search {
  private readonly offered = new Set<string>();
  private readonly influences = new Map<string, Influence>();

  constructor(
    readonly grammar: Grammar,
    public best: Recorded,
  ) {}

  /** Offers an edited record if it gives a valid input that is simpler and new. Tells whether it is now the best. */
  *attempt(edited: Sequence): ShrinkAttempts<boolean> {
    const candidate = this.replay(edited);
    if (!candidate.complete || !this.isSimpler(candidate)) return false;
    const hash = createHash("sha1").update(candidate.bytes).digest("base64");
    if (this.offered.has(hash)) return false;
    this.offered.add(hash);
    if (!(yield candidate.bytes)) return false;
    this.best = candidate;
    return true;
  }

  replay(edited: Sequence, lenient = false): Replayed {
    return replay(this.grammar, edited, this.best.values.length, lenient);
  }

  /** Fewer values, or a lower first one that differs. */
  isSimpler({ values }: Recorded): boolean {
    const known = this.best.values;
    if (values.length !== known.length) return values.length < known.length;
    const place = values.findIndex(({ value }, i) => value !== known[i]?.value);
    return place >= 0 && (values[place] as Value).value < (known[place] as Value).value;
  }

  /** Of a value in the best record. One experiment serves all values of a name. */
  influenceOf(value: Value): Influence {
    let influence = this.influences.get(value.name);
    if (!influence) {
      const { spans, graphs, references, resized } = nudge(this.grammar, ...this.specimen(value));
      influence = { spans, graphs, references, resized };
      if (value.low < value.high) this.influences.set(value.name, influence);
    }
    return influence;
  }

  forgetInfluences(): void {
    this.influences.clear();
  }

  /** An experiment on a large record would cost as much as a try. Its first elements give the same information. */
  private specimen(value: Value): [Recorded, Value] {
    if (this.best.values.length > MOST_STUDIED) {
      const small = this.replay(abridge(this.best.root), true);
      const twin = small.values.find(({ name, low, high }) => name === value.name && low < high);
      if (small.complete && twin) return [small, twin];
    }
    return [this.best, value];
  }
}

function abridge(sequence: Sequence): Sequence {
  return sequence.map((entry) =>
    isSpan(entry)
      ? { ...entry, elements: entry.elements.slice(0, ABRIDGED).map(abridge) }
      : { ...entry, value: clamp(entry.value, entry.low, plus(entry.low, ABRIDGED)) },
  );
}
