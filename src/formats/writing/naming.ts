import { posix } from "node:path";

/** Keeps only the characters that every judge allows in a file name. */
export function plainName(text: string): string {
  return text.replace(/[^\w.-]+/g, "_").replace(/^[^A-Za-z0-9]+|[^A-Za-z0-9]+$/g, "") || "x";
}

export function stemName(path: string): string {
  return plainName(posix.parse(path).name);
}

/** "007" for the seventh of a hundred. */
export function ordinal(index: number, count: number): string {
  return String(index + 1).padStart(String(count).length, "0");
}

/** Judges sort tests by name, so names get a number in front unless they are already sorted. */
export function inOrder(given: string[]): string[] {
  const names = given.map(plainName);
  const follows = (name: string, last: string): boolean =>
    last < name && `${last}.in` < `${name}.in` && `${last}/` < `${name}/`;
  const isSorted = names.every((name, index) => index === 0 || follows(name, names[index - 1] as string));
  return isSorted ? names : names.map((name, index) => `${ordinal(index, names.length)}-${name}`);
}

/** Hands out each name once, whatever its letter case. */
export class UniqueNames {
  /** For each name that is taken, the next number to try for a copy of it. */
  readonly #taken = new Map<string, number>();

  claim(stem: string, ending = ""): string {
    let name = stem + ending;
    const wanted = name.toLowerCase();
    let copy = this.#taken.get(wanted) ?? 2;
    while (this.#taken.has(name.toLowerCase())) name = `${stem}-${copy++}${ending}`;
    this.#taken.set(name.toLowerCase(), 2).set(wanted, copy);
    return name;
  }
}
