import { closeSync, openSync, readSync, statSync } from "node:fs";
import { dirname } from "node:path";

const START_BYTES = 4096;
const PIECE_BYTES = 2 ** 20;
const ITEM_END = "</item>";

export function isXmlFile(location: string): boolean {
  return /\.xml$/i.test(location) && statSync(location, { throwIfNoEntry: false })?.isFile() === true;
}

/** Where a path names an FPS file, or one of its problems as "bank.xml/sum". */
export function locateFps(path: string): { root: string; isContest: boolean } | undefined {
  if (isXmlFile(dirname(path))) return { root: path, isContest: false };
  return isFpsFile(path) ? { root: path, isContest: hasSeveralItems(path) } : undefined;
}

export function isFpsFile(location: string): boolean {
  if (!isXmlFile(location)) return false;
  const start = Buffer.alloc(START_BYTES);
  const file = openSync(location, "r");
  readSync(file, start);
  closeSync(file);
  return start.includes("<fps");
}

/**
 * Counts without parsing. If a test holds the text "</item>", the only harm is that one problem is read as a contest.
 */
function hasSeveralItems(location: string): boolean {
  const piece = Buffer.alloc(PIECE_BYTES);
  const file = openSync(location, "r");
  let found = 0;
  // The pieces overlap by less than one tag.
  for (let position = 0; found < 2; position += PIECE_BYTES - ITEM_END.length + 1) {
    const length = readSync(file, piece, 0, PIECE_BYTES, position);
    found += piece.toString("latin1", 0, length).split(ITEM_END, 3).length - 1;
    if (length < PIECE_BYTES) break;
  }
  closeSync(file);
  return found > 1;
}
