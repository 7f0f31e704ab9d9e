import type { Token } from "./tokens.ts";
import { isName } from "./vocabulary.ts";

/** Tokens in a window. */
export const WINDOW = 8;

/**
 * A hash of each window of tokens. A name is represented only by the distance to its last use in the window. So
 * renaming changes nothing, but `a = a + b` still differs from `a = b + c`.
 */
export function fingerprints(tokens: Token[]): number[] {
  const lastSeen = new Map<string, number>();
  // For a name, minus the distance to its last use. For the rest, a positive hash.
  const codes = tokens.map((token, index) => {
    if (!isName(token)) return hashText(token.text);
    const previous = lastSeen.get(token.text) ?? index;
    lastSeen.set(token.text, index);
    return previous - index;
  });
  const hashes: number[] = [];
  for (let start = 0; start + WINDOW <= codes.length; start++) {
    let hash = 1;
    for (let offset = 0; offset < WINDOW; offset++) {
      const code = codes[start + offset] as number;
      hash = mix(hash, code < -offset ? 0 : code);
    }
    hashes.push(hash);
  }
  return hashes;
}

function hashText(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return (hash >>> 2) + 1;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1) + 1;
  return product ^ (product >>> 15);
}
