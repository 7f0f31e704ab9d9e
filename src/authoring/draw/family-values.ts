import type { Family, Place } from "../families/family.ts";
import { clamp, type Integer } from "../grammar/integers.ts";
import type { Random } from "../random/random.ts";

/** A span that is being drawn. */
export interface Position {
  count: number;
  index: number;
}

/** A shorter span, such as the two numbers of a line, is taken as part of the span around it. */
const SHORTEST_LIST = 5;
const REMEMBERED = { numbers: 2 ** 18, texts: 250 };
const ALONE: Position = { count: 1, index: 0 };

/** Draws values from families, and remembers what the families need to know about the input so far. */
export class FamilyValues {
  private readonly started = new Map<string | Family, { next: ReturnType<Family>; drawn: number }>();
  private previous: Integer = 0;
  private previousText: number[] = [];
  private text: number[] = [];
  private readonly earlier: Integer[] = [];
  private readonly earlierTexts: number[][] = [];
  private noted = 0;

  constructor(private readonly random: Random) {}

  /** `spans` are those around the value, the outermost first. */
  next<T extends Integer>(name: string, family: Family, [from, to]: [T, T], spans: Position[]): T {
    const key = family.isShared ? family : name;
    let state = this.started.get(key);
    if (!state) {
      state = { next: family(this.random), drawn: 0 };
      this.started.set(key, state);
    }
    let depth = spans.length - 1;
    while (depth > 0 && isPartOf(spans[depth] as Position, spans[depth - 1] as Position)) depth--;
    const { index, count } = spans[depth] ?? ALONE;
    const { index: row, count: rows } = spans[depth - 1] ?? ALONE;
    const { previous, previousText, earlier, earlierTexts } = this;
    const place: Place = {
      from,
      to,
      index,
      count,
      row,
      rows,
      drawn: state.drawn++,
      previous,
      previousText,
      earlier,
      earlierTexts,
    };
    return clamp(state.next(place), from, to);
  }

  beginText(): void {
    if (this.text.length > 0 && this.earlierTexts.length < REMEMBERED.texts) this.earlierTexts.push(this.text);
    this.previousText = this.text;
    this.text = [];
  }

  note(value: Integer, isCharacter: boolean): void {
    this.previous = value;
    if (isCharacter) this.text.push(value as number);
    else this.earlier[this.noted++ % REMEMBERED.numbers] = value;
  }

  /** For another attempt at the whole input. */
  restart(): void {
    this.started.clear();
  }
}

function isPartOf(inner: Position, outer: Position): boolean {
  return inner.count < SHORTEST_LIST && outer.count > inner.count;
}
