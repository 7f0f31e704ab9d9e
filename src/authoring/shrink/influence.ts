import type { Grammar } from "../grammar/grammar.ts";
import { plus } from "../grammar/integers.ts";
import { isSpan, type Sequence, type Value } from "../grammar/record.ts";
import { mapValues, spanLabel } from "./edit.ts";
import { type Recorded, type Replayed, replay } from "./replay.ts";

/** What depends on a count n. It is found by experiment, since equal numbers prove nothing (n = m = q is common). */
export interface Influence {
  /** By label, the spans with about n elements. */
  spans: Set<string>;
  /** By label, the graphs on n nodes. */
  graphs: Set<string>;
  /**
   * The names of the values that refer to one of the n things. They are recognised because their upper bound moves with
   * n.
   */
  references: Set<string>;
  /** Some span changed at all. */
  resized: boolean;
}

/** Replays a record with one value moved by one, and reports what moved with it. */
export function nudge(grammar: Grammar, record: Recorded, target: Value): Replayed & Influence {
  const step = target.value > target.low ? -1 : 1;
  const edited = mapValues(record.root, (value) => (value === target ? plus(value.value, step) : undefined));
  const replayed = replay(grammar, edited, 4 * record.values.length + 1000, true);
  const influence: Influence = { spans: new Set(), graphs: new Set(), references: new Set(), resized: false };
  const compare = (before: Sequence, after: Sequence): void => {
    for (let place = 0; place < Math.min(before.length, after.length); place++) {
      const [old, now] = [before[place] as Sequence[number], after[place] as Sequence[number]];
      if (!isSpan(old) && !isSpan(now) && old.name === now.name) {
        if (plus(old.high, step) === now.high) influence.references.add(old.name);
      } else if (isSpan(old) && isSpan(now)) {
        const regraphed =
          old.structure?.kind === "graph" && now.structure?.kind === "graph" && old.structure.n !== now.structure.n;
        const growth = now.elements.length - old.elements.length;
        if (regraphed) influence.graphs.add(spanLabel(old));
        else if (growth === step) influence.spans.add(spanLabel(old));
        influence.resized ||= regraphed || growth === step;
        for (const [index, element] of now.elements.entries()) compare(old.elements[index] ?? [], element);
      }
    }
  };
  compare(record.root, replayed.root);
  return { ...replayed, ...influence };
}
