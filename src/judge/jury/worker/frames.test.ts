import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeHead, MAX_BODY_BYTES } from "../../../authoring/worker/wire.ts";
import { BrokenWire, FrameReader } from "./frames.ts";

const FRAME = Buffer.concat([encodeHead({ is: "file", name: "a" }, 3), Buffer.from("xyz")]);

/** The first frame, or how the wire broke. */
async function read(...chunks: Buffer[]) {
  const frames = new FrameReader(Readable.from(chunks));
  try {
    const { response, bodyBytes } = await frames.head();
    return { ...response, body: String(await frames.whole(bodyBytes)) };
  } catch (thrown) {
    if (thrown instanceof BrokenWire) return thrown.how;
    throw thrown;
  }
}

test("a frame may be cut anywhere, but must be whole", async () => {
  for (let at = 0; at < FRAME.length; at++) {
    expect(await read(FRAME.subarray(0, at), FRAME.subarray(at))).toEqual({ is: "file", name: "a", body: "xyz" });
    expect(await read(FRAME.subarray(0, at))).toBe("ended");
  }
});

test("an oversized frame is refused by its lengths alone", async () => {
  expect(await read(encodeHead({ is: "file" }, MAX_BODY_BYTES + 1))).toBe("garbled");
  expect(await read(Buffer.from(FRAME).fill(255, 4, 8))).toBe("garbled");
});

test("a header of any shape is a response with fields of the right types, or garbled", async () => {
  const is = fc.constantFrom("file", "failure", "toString", "", null);
  const field = fc.oneof(fc.string(), fc.jsonValue());
  const header = fc.oneof(fc.jsonValue(), fc.record({ is, name: field, message: field }));
  const property = fc.asyncProperty(header, async (sent) => {
    const text = { file: sent?.name, failure: sent?.message }[sent?.is];
    expect(await read(encodeHead(sent, 0))).toEqual(typeof text === "string" ? expect.any(Object) : "garbled");
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
