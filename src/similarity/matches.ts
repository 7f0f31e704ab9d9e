import { WINDOW } from "./fingerprints.ts";

/** Lines count from 1, and both ends are included. */
export interface LineRange {
  first: number;
  last: number;
}

export interface Fingerprinted {
  /** The fingerprint of the window that starts at each token. */
  hashes: number[];
  /** The line of each token. */
  lines: number[];
}

/** A fingerprint that repeats is tried at this many places. */
const MAX_PLACES = 8;

/** The passages that two sources share, in the order of the left one. */
export function matchingLines(
  left: Fingerprinted,
  right: Fingerprinted,
  isEvidence: (hash: number) => boolean,
): [LineRange, LineRange][] {
  const places = placesByHash(right.hashes);
  const matches: [LineRange, LineRange][] = [];
  for (let start = 0; start < left.hashes.length; start++) {
    const hash = left.hashes[start] as number;
    if (!isEvidence(hash)) continue;
    let best = { place: 0, length: 0 };
    for (const place of places.get(hash) ?? []) {
      let length = 1;
      while (start + length < left.hashes.length && left.hashes[start + length] === right.hashes[place + length])
        length++;
      if (length > best.length) best = { place, length };
    }
    if (best.length === 0) continue;
    const count = best.length + WINDOW - 1;
    matches.push([lineRange(left, start, count), lineRange(right, best.place, count)]);
    start += count - 1;
  }
  return matches;
}

function placesByHash(hashes: number[]): Map<number, number[]> {
  const places = new Map<number, number[]>();
  hashes.forEach((hash, place) => {
    const known = places.get(hash);
    if (!known) places.set(hash, [place]);
    else if (known.length < MAX_PLACES) known.push(place);
  });
  return places;
}

// A macro can reorder its arguments, so the first and last tokens may not be on the first and last lines.
function lineRange({ lines }: Fingerprinted, start: number, count: number): LineRange {
  const covered = lines.slice(start, start + count).sort((a, b) => a - b);
  return { first: covered[0] as number, last: covered.at(-1) as number };
}
