export interface Alphabet {
  /** As the author wrote it. */
  pattern: string;
  /** In the order written, so the first is the simplest. */
  codes: number[];
  /** The same, as text. */
  words: string[];
  /** By byte: its place in `codes`, or -1. */
  places: Int16Array;
}

const parsed = new Map<string, Alphabet>();

/** Reads "a-z0-9_". A dash makes a range only between two digits or two letters of one case, so "+-*" is literal. */
export function parseAlphabet(pattern: string): Alphabet {
  const known = parsed.get(pattern);
  if (known) return known;
  if (typeof pattern !== "string" || !/^[ -~]+$/.test(pattern)) {
    throw new Error(`an alphabet lists printable ASCII characters, such as "a-z", not ${JSON.stringify(pattern)}`);
  }
  // A pattern in testlib's style would let the brackets in, and "A-z" would be three characters.
  if (/^\[.*\w-\w.*\]([*+]|\{.*\})?$|A-z|a-Z/.test(pattern)) {
    throw new Error(`an alphabet is no regular expression: write "a-z" or "A-Za-z", not "${pattern}"`);
  }
  const listed = new Set<number>();
  for (const [part] of pattern.matchAll(/\d-\d|[a-z]-[a-z]|[A-Z]-[A-Z]|./g)) {
    const [first, last] = [part.charCodeAt(0), part.charCodeAt(part.length - 1)];
    if (first > last) throw new Error(`the range ${part} of the alphabet "${pattern}" runs backwards`);
    for (let code = first; code <= last; code++) listed.add(code);
  }
  const alphabet = {
    pattern,
    codes: [...listed],
    words: [...String.fromCharCode(...listed)],
    places: new Int16Array(256).fill(-1),
  };
  for (const [place, code] of alphabet.codes.entries()) alphabet.places[code] = place;
  parsed.set(pattern, alphabet);
  return alphabet;
}
