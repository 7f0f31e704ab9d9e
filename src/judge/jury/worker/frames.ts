import type { Readable } from "node:stream";
import { decodePrefix, PREFIX_BYTES, type Response } from "../../../authoring/worker/wire.ts";
import { fits } from "./replies.ts";

/** The worker's output ended, or does not follow the protocol. */
export class BrokenWire extends Error {
  constructor(readonly how: "ended" | "garbled") {
    super(how);
  }
}

const FIELDS: Record<Response["is"], Record<string, string>> = {
  file: { name: "string?" },
  value: {},
  failure: { message: "string", file: "string?", line: "number?" },
};

/** Reads a worker's frames. A body is passed on piece by piece, and is never held in memory as a whole. */
export class FrameReader {
  private readonly chunks: AsyncIterator<Buffer>;
  private held: Buffer = Buffer.alloc(0);

  constructor(output: Readable) {
    this.chunks = output[Symbol.asyncIterator]();
  }

  async head(): Promise<{ response: Response; bodyBytes: number }> {
    const lengths = decodePrefix(await this.whole(PREFIX_BYTES));
    const response = lengths && parse(await this.whole(lengths.headerBytes));
    if (!response) throw new BrokenWire("garbled");
    return { response, bodyBytes: lengths.bodyBytes };
  }

  async whole(bytes: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    await this.stream(bytes, (piece) => pieces.push(piece));
    return Buffer.concat(pieces);
  }

  async stream(bytes: number, take: (piece: Buffer) => void): Promise<void> {
    for (let left = bytes; left > 0; ) {
      if (this.held.length === 0) {
        const next = await this.chunks.next().catch(() => undefined);
        if (!next || next.done) throw new BrokenWire("ended");
        this.held = next.value;
      }
      const piece = this.held.subarray(0, left);
      this.held = this.held.subarray(piece.length);
      left -= piece.length;
      take(piece);
    }
  }
}

function parse(header: Buffer): Response | undefined {
  try {
    const response: Response = JSON.parse(header.toString());
    return Object.hasOwn(FIELDS, response.is) && fits(response, FIELDS[response.is]) ? response : undefined;
  } catch {
    return undefined;
  }
}
