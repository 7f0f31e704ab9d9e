import { posix } from "node:path";

const MAX_STEM_LENGTH = 50;

/** A file's name without its folder and ending. */
export function stemOf(path: string): string {
  return posix.parse(path).name;
}

/** Text as part of a test's name: safe as a file name, in an archive and in a glob. */
export function safeName(text: string): string {
  const safe = text
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-")
    .replace(/^[.-]+|(?<![.-])[.-]+$/g, "");
  return safe || "test";
}

/** As `safeName`, cut short enough to leave room for a group and a hash. */
export function shortName(text: string): string {
  return [...safeName(text)].slice(0, MAX_STEM_LENGTH).join("");
}

/** Sorts as people count, 2 before 10, and alike on every machine. */
export function naturalOrder<T>(items: T[], nameOf: (item: T) => string): T[] {
  const keyed = items.map((item) => {
    const name = nameOf(item);
    return { item, key: `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"))}\0${name}` };
  });
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}
