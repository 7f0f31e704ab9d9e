// What repeat.c reads and writes. Numbers have 32 bits, lowest byte first. A piece is a length and that many bytes.

const MARK = 0x6f6a7270;
const RESULT_HEAD_BYTES = 16;
/** The descriptor of a run's first file in repeat.c. */
const FIRST_FILE = 106;

/** One run of a program. */
export interface RunRequest {
  /** They replace its arguments. Any more are variables: "NAME=value". */
  words?: string[];
  /** Up to three, and as many in each call of a batch. The first is its standard input. */
  files: Buffer[];
}

export interface Result {
  exitCode: number;
  output: Buffer;
  /** Its last kilobytes. */
  stderr: string;
}

/** Where a program can open one of its call's files. */
export function pathOfFile(place: number): string {
  return `/proc/self/fd/${FIRST_FILE + place}`;
}

/** The mark, the count of each call's files, a piece that names the leftovers, then each call's words and files. */
export function encodeBatch(calls: RunRequest[], leftovers: string[]): Buffer {
  const pieces = [joinWords(leftovers), ...calls.flatMap(({ words = [], files }) => [joinWords(words), ...files])];
  const batch = Buffer.allocUnsafe(pieces.reduce((sum, { length }) => sum + 4 + length, 8));
  let at = batch.writeUInt32LE(calls[0]?.files.length ?? 0, batch.writeUInt32LE(MARK));
  for (const piece of pieces) {
    at = batch.writeUInt32LE(piece.length, at);
    at += piece.copy(batch, at);
  }
  return batch;
}

/** Each is the mark, the exit code, two lengths, the output and the errors. The program may have written anything here. */
export function decodeResults(bytes: Buffer, most: number): Result[] {
  const results: Result[] = [];
  for (let at = 0; results.length < most && at + RESULT_HEAD_BYTES <= bytes.length; ) {
    const outputEnd = at + RESULT_HEAD_BYTES + bytes.readUInt32LE(at + 8);
    const end = outputEnd + bytes.readUInt32LE(at + 12);
    if (bytes.readUInt32LE(at) !== MARK || end > bytes.length) break;
    results.push({
      exitCode: bytes.readUInt32LE(at + 4),
      // A copy, so that one output that is kept does not keep the whole batch.
      output: Buffer.from(bytes.subarray(at + RESULT_HEAD_BYTES, outputEnd)),
      stderr: bytes.toString("utf8", outputEnd, end),
    });
    at = end;
  }
  return results;
}

function joinWords(words: string[]): Buffer {
  return Buffer.from(words.map((word) => `${word}\0`).join(""));
}
