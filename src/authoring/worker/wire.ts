import type { Dictionary } from "../explore/edits.ts";
import type { Variation } from "../explore/vary.ts";

/**
 * Both ways, a frame is a marker, the lengths of a JSON header and of a body, and then those two.
 * The host sends one frame a request. The worker answers with a frame for each file that it made, then a last one.
 */
export const PREFIX_BYTES = 12;
export const MAX_HEADER_BYTES = 2 ** 24;
export const MAX_BODY_BYTES = 2 ** 31 - 1;
const MARKER = 0xfe6f6a70;

type WireConstants = Record<string, number | bigint | string>;

export type Request =
  | { op: "describe" }
  /** The body is the input. */
  | { op: "validate"; constants: WireConstants }
  /** The body is the inputs, one after another. */
  | { op: "validateAll"; sizes: number[]; constants: WireConstants }
  | { op: "generate"; args: string[]; seed: number; constants: WireConstants; twice: boolean }
  /** The body is the input, the output, the answer and a later pass's input. A file that comes back is the next pass's. */
  | { op: "check"; sizes: number[]; pass?: number; constants: WireConstants }
  | { op: "draw"; draws: Draw[]; constants: WireConstants }
  | { op: "smallest" | "outside" | "quantities"; constants: WireConstants }
  | ({ op: "vary" } & VaryRequest)
  /** The body is the input. Gives the first candidate, as each `shrinkNext` gives the next; none at the end. */
  | { op: "shrink"; constants: WireConstants }
  | { op: "shrinkNext"; stillFails: boolean };

export interface VaryRequest {
  variations: Variation[];
  dictionary: Dictionary;
  constants: WireConstants;
}

/** `size` is how far above its lowest a count may go. */
export interface Draw {
  seed: number;
  size: number;
}

export interface Failure {
  message: string;
  file?: string;
  line?: number;
}

export type Response = { is: "file"; name?: string } | { is: "value"; value?: unknown } | ({ is: "failure" } & Failure);

/** All of a frame but its body. */
export function encodeHead(header: Request | Response, bodyBytes: number): Buffer {
  const json = toJson(header);
  const head = Buffer.allocUnsafe(PREFIX_BYTES + Buffer.byteLength(json));
  head.writeUInt32BE(MARKER, 0);
  head.writeUInt32BE(head.write(json, PREFIX_BYTES), 4);
  head.writeUInt32BE(bodyBytes, 8);
  return head;
}

/** Gives nothing for bytes that start no frame. */
export function decodePrefix(prefix: Buffer): { headerBytes: number; bodyBytes: number } | undefined {
  const [headerBytes, bodyBytes] = [prefix.readUInt32BE(4), prefix.readUInt32BE(8)];
  const plausible = prefix.readUInt32BE(0) === MARKER && headerBytes <= MAX_HEADER_BYTES && bodyBytes <= MAX_BODY_BYTES;
  return plausible ? { headerBytes, bodyBytes } : undefined;
}

/** JSON in which a `bigint` or an infinite number survives. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item) => {
    if (typeof item === "bigint") return { $bigint: String(item) };
    return typeof item === "number" && !Number.isFinite(item) ? { $number: String(item) } : item;
  });
}

export function fromJson(json: string): unknown {
  return JSON.parse(json, (_, item) => {
    if (item?.$bigint) return BigInt(item.$bigint);
    return item?.$number ? Number(item.$number) : item;
  });
}
