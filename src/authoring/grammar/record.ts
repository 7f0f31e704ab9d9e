import type { Integer } from "./integers.ts";
import type { Structure } from "./source.ts";

/** An input as the draws that make it. Never changed once complete, so an edited record shares the rest. */
export type Sequence = RecordEntry[];
export type RecordEntry = Value | Span;

export interface Value {
  name: string;
  low: Integer;
  high: Integer;
  value: Integer;
}

export interface Span {
  elements: Sequence[];
  structure: Structure | undefined;
}

/** A record takes some 150 bytes a value. */
export const MAX_RECORDED_VALUES = 5_000_000;

export function isSpan(entry: RecordEntry): entry is Span {
  return "elements" in entry;
}

export class Recorder {
  readonly root: Sequence = [];
  /** Every value, in the order of the text. */
  readonly values: Value[] = [];
  private current = this.root;

  value(name: string, low: Integer, high: Integer, value: Integer): Value {
    const entry = { name, low, high, value };
    this.current.push(entry);
    if (this.values.push(entry) > MAX_RECORDED_VALUES) {
      throw new Error(`an input of more than ${MAX_RECORDED_VALUES} values cannot be shrunk`);
    }
    return entry;
  }

  /** Starts a span, and gives a function that records one element of it. */
  span(structure?: Structure): (element: () => void) => void {
    const outer = this.current;
    const elements: Sequence[] = [];
    outer.push({ elements, structure });
    return (element) => {
      this.current = [];
      elements.push(this.current);
      element();
      // Copied to save memory: an array that grew by `push` keeps room for 17 entries.
      elements[elements.length - 1] = this.current.slice();
      this.current = outer;
    };
  }
}
