import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { digest } from "./digest.ts";

/**
 * Small results by key, in one append-only file: thousands of steps cost one read, and builds that run at once
 * only ever add lines. Each line carries a checksum, so a torn or damaged one is merely a result to compute again.
 */
export class Table<Value> {
  readonly #location: string;
  readonly #values = new Map<string, Value>();
  #unsaved: [string, Value][] = [];
  #stored = 0;

  /** A `blank` table starts empty, and its new results replace the stored ones. */
  constructor(location: string, blank = false) {
    this.#location = location;
    const lines = !blank && existsSync(location) ? readFileSync(location, "utf8").split("\n") : [];
    for (const line of lines) {
      const text = line.slice(9);
      if (!text || !line.startsWith(checksum(text))) continue;
      for (const [key, value] of JSON.parse(text) as [string, Value][]) {
        this.#values.set(key, value);
        this.#stored++;
      }
    }
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  set(key: string, value: Value): void {
    this.#values.set(key, value);
    this.#unsaved.push([key, value]);
  }

  save(): void {
    if (this.#unsaved.length === 0) return;
    this.#stored += this.#unsaved.length;
    if (this.#stored > 2 * this.#values.size + 100 || this.#values.size > MAX_ENTRIES) this.#compact();
    else appendFileSync(this.#location, encode(this.#unsaved));
    this.#unsaved = [];
  }

  #compact(): void {
    const kept = [...this.#values].slice(-MAX_ENTRIES / 2);
    const draft = `${this.#location}.${randomUUID()}`;
    writeFileSync(draft, encode(kept));
    renameSync(draft, this.#location);
    this.#stored = kept.length;
  }
}

const MAX_ENTRIES = 400_000;

/** The leading newline separates this line from one that a killed process left unfinished. */
function encode(entries: unknown[]): string {
  const text = JSON.stringify(entries);
  return `\n${checksum(text)} ${text}`;
}

function checksum(text: string): string {
  return digest(text).slice(0, 8);
}
