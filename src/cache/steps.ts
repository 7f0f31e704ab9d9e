import type { Table } from "./table.ts";

/** A result that depends on the machine's load, such as a time-out, is `transient`: it is not stored for later commands. */
export interface Perishable {
  transient?: boolean;
}

/** Remembers the results of one kind of step, so that equal steps run once: within a command, and between commands. */
export class Steps<Value extends Perishable> {
  readonly #table: Table<Value>;
  /** Steps under way, and transient results: one command waits for a given time-out only once. */
  readonly #pending = new Map<string, Promise<Value>>();

  constructor(table: Table<Value>) {
    this.#table = table;
  }

  /** `usable` confirms that what a stored result refers to is still there. */
  get(key: string, compute: () => Promise<Value>, usable?: (value: Value) => boolean): Value | Promise<Value> {
    const stored = this.#table.get(key);
    if (stored && (usable?.(stored) ?? true)) return stored;
    const result =
      this.#pending.get(key) ??
      compute().then((value) => {
        if (value.transient) return value;
        this.#table.set(key, value);
        this.#pending.delete(key);
        return value;
      });
    this.#pending.set(key, result);
    return result;
  }
}
