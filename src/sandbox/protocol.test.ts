import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRequest, ReplyDecoder } from "./protocol.ts";
import { useMachines } from "./testing/machine.ts";

const { runner } = useMachines();
const seeded = { seed: 20, numRuns: 150 };

function frame(content: string | Uint8Array) {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(content)]);
  framed.writeUInt32LE(framed.length - 4);
  return framed;
}

test("decodes an ending", () => {
  const [reply] = new ReplyDecoder().push(frame("ended 1 768 - 1500 2500 900 7 2 9 cpu 1 2 3 4 3\nab马"));
  expect(reply).toEqual({
    kind: "ended",
    first: 1,
    measurements: [
      {
        exitCode: 3,
        signal: null,
        killedFor: null,
        cpuMs: 1.5,
        wallMs: 2.5,
        memoryKiB: 900,
        outputBytes: 7,
        stderr: "ab",
      },
      expect.objectContaining({ exitCode: null, signal: "SIGKILL", killedFor: "cpu", stderr: "马" }),
    ],
  });
});

test("replies do not depend on chunking, or on what a program printed", () => {
  const printed = fc.oneof(fc.string({ unit: "grapheme" }), fc.constant(" 0 - 1 1 1 1 0\n"));
  const property = fc.property(fc.array(printed), fc.integer({ min: 1, max: 60 }), (texts, size) => {
    const stream = Buffer.concat(texts.map((text) => frame(`ended 0 0 - 1 1 1 1 ${Buffer.byteLength(text)}\n${text}`)));
    const decoder = new ReplyDecoder();
    const replies = [];
    for (let at = 0; at < stream.length; at += size) replies.push(...decoder.push(stream.subarray(at, at + size)));
    expect(replies).toMatchObject(texts.map((stderr) => ({ kind: "ended", measurements: [{ stderr }] })));
  });
  fc.assert(property, seeded);
});

test("a garbled reply is a fault", () => {
  const whole = "ended 0 0 - 1 1 1 1 2\nab";
  const cut = fc.nat(whole.length - 1).map((length) => frame(whole.slice(0, length)));
  const garbage = fc.oneof(cut, fc.uint8Array().map(frame), fc.constant(Buffer.from("no frame")));
  const property = fc.property(garbage, (bytes) => {
    expect(new ReplyDecoder().push(bytes)).toEqual([{ kind: "fault", message: "the runner's reply is garbled" }]);
  });
  fc.assert(property, seeded);
});

test("a damaged reply is a fault, or still a whole one", () => {
  const whole = "ended 1 768 - 1500 2500 900 7 2 9 cpu 1 2 3 4 3\nabcde";
  const junk = fc.constantFrom("", " ", "-", "0", "9".repeat(30), "\n", "cpu", "\0");
  const property = fc.property(fc.nat(whole.length), fc.nat(3), junk, (at, cut, inserted) => {
    const text = whole.slice(0, at) + inserted + whole.slice(at + cut);
    const [reply, next] = new ReplyDecoder().push(Buffer.concat([frame(text), frame("ready")]));
    expect(next).toEqual({ kind: "ready" });
    if (reply.kind === "fault") return;
    expect(reply.measurements.map(({ stderr }) => stderr).join("")).toBe(text.slice(text.indexOf("\n") + 1));
    for (const { cpuMs, memoryKiB } of reply.measurements) expect(cpuMs + memoryKiB).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { ...seeded, numRuns: 2000 });
});

test("either side refuses an oversized frame by its length alone", async () => {
  const input = Buffer.alloc(4, 255);
  expect(new ReplyDecoder().push(input)).toMatchObject([{ kind: "fault" }]);
  const { stdout } = await execa(runner(), { input, encoding: "buffer", stripFinalNewline: false });
  const message = "the request has too many bytes";
  expect(new ReplyDecoder().push(Buffer.from(stdout))).toEqual([{ kind: "fault", message }]);
});

test("the runner answers any bad request with a fault", async () => {
  // No request names a folder that exists, so none starts a program.
  const known = ["program=tool", "program=solution", "arg=/missing", "folder=/missing", "cpu=5", "read=", "system=/"];
  const odd = ["program=", "cpu=-1", "wall=", "memory=99999999999999999999", "disk=1x", "=", ""];
  const field = fc.oneof({ arbitrary: fc.constantFrom(...known), weight: 8 }, fc.constantFrom(...odd), fc.string());
  const fields = fc.tuple(fc.constantFrom("run", "interact", "dance", ""), fc.array(field, { maxLength: 8 }));
  const request = fc.oneof(
    { arbitrary: fields.map(([verb, rest]) => encodeRequest([verb, "program=tool", ...rest])), weight: 4 },
    fc.uint8Array().map(frame),
    fc.uint8Array({ minLength: 4 }),
  );
  const property = fc.asyncProperty(request, async (input) => {
    const { stdout } = await execa(runner(), { input, encoding: "buffer", stripFinalNewline: false });
    const message = expect.stringMatching(/^the request has|^cannot open the folder/);
    expect(new ReplyDecoder().push(Buffer.from(stdout))).toEqual([{ kind: "fault", message }]);
  });
  await fc.assert(property, seeded);
});
