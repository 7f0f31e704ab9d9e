import fc from "fast-check";
import { expect, test } from "vitest";
import { Cache } from "../../cache/cache.ts";
import { temporaryFolder } from "../../cache/testing/temporary.ts";
import { findDifference } from "./compare.ts";

const SEEDED = { seed: 20270101, numRuns: 400 };
const TOKENS = { by: "tokens" };
const FLOAT = { by: "tokens", absolute: 1e-6, relative: 1e-6 };

function comparer() {
  const { blobs } = new Cache(temporaryFolder());
  const store = (text) => blobs.put(Buffer.from(text, "latin1"));
  return (output, answer, comparison) => findDifference(store(output), store(answer), comparison)?.message;
}

const tokens = (text) => text.split(/[\t-\r ]+/).filter(Boolean);
const lower = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const trimLines = (text) => text.replace(/[\t\v\f\r ]+(?=\n|$)/g, "").replace(/\n+$/, "");
const close = (a, b) =>
  a === b || ([a, b].every((token) => /^(\d+\.?\d*|\.\d+)$/.test(token)) && Math.abs(a - b) <= 0.25);

// Each built-in beside its plain definition.
const MODELS = [
  [TOKENS, (a, b) => tokens(a).join(" ") === tokens(b).join(" ")],
  [{ by: "tokens", ignoreCase: true }, (a, b) => tokens(lower(a)).join(" ") === tokens(lower(b)).join(" ")],
  [{ by: "tokens", ignoreCase: true, exactSpace: true }, (a, b) => lower(a) === lower(b)],
  [
    { by: "tokens", absolute: 0.25 },
    (a, b) => tokens(a).length === tokens(b).length && tokens(a).every((token, at) => close(token, tokens(b)[at])),
  ],
  [{ by: "lines" }, (a, b) => trimLines(a) === trimLines(b)],
  [{ by: "exact" }, (a, b) => a === b],
];

const piece = fc.constantFrom(
  "",
  " ",
  "\n",
  "\r\n",
  "\t",
  "a",
  "A",
  "1",
  "0",
  ".",
  "1.0",
  "\xe9",
  "\xc9",
  "\0",
  "@",
  "`",
);
// Two texts that mostly agree, after a common start that may put their difference on the edge of the reading window.
const pair = fc
  .tuple(
    fc.array(fc.oneof({ arbitrary: piece.map((both) => [both, both]), weight: 4 }, fc.tuple(piece, piece)), {
      maxLength: 8,
    }),
    fc.oneof({ arbitrary: fc.constant(0), weight: 9 }, fc.integer({ min: 262_130, max: 262_146 })),
  )
  .map(([pieces, length]) =>
    [0, 1].map((side) => `${"x".repeat(length)}\n${pieces.map((both) => both[side]).join("")}`),
  );

test.each(MODELS)("%j agrees with its definition", (comparison, accepts) => {
  const compare = comparer();
  fc.assert(
    fc.property(
      pair,
      ([output, answer]) => (compare(output, answer, comparison) === undefined) === accepts(output, answer),
    ),
    SEEDED,
  );
});

test("a number is read whole wherever the reading window cuts it", () => {
  const compare = comparer();
  for (let length = 262_132; length <= 262_146; length++) {
    const judge = (output, answer) => compare(output.padStart(length + 10), answer.padStart(length + 10), FLOAT);
    expect(judge("1000000001", "1000000009")).toBeUndefined();
    expect(judge("a00000.001", "a00000.002")).toContain('expected "a00000.002"');
  }
});

test("any bytes give a short message or none", () => {
  const compare = comparer();
  const bytes = fc.uint8Array({ maxLength: 300 }).map((array) => Buffer.from(array).toString("latin1"));
  const comparison = fc.constantFrom(FLOAT, ...MODELS.map(([one]) => one));
  fc.assert(
    fc.property(bytes, bytes, comparison, (a, b, how) => {
      expect(compare(a, b, how) ?? "none").toMatch(/^none$|^line [1-9]\d*: expected .{1,60}, got .{1,100}$/s);
    }),
    SEEDED,
  );
});

test.each([
  ["nan", "1.5", FLOAT, 'line 1: expected "1.5", got "nan"'],
  ["0", "inf", FLOAT, 'line 1: expected "inf", got "0"'],
  ["1e999", "1e998", FLOAT, 'line 1: expected "1e998", got "1e999"'],
  ["0x10", "16", FLOAT, 'line 1: expected "16", got "0x10"'],
  ["1.5000021", "1.5", FLOAT, 'line 1: expected "1.5", got "1.5000021"'],
  ["0.300001 -0 1e3", "0.3 0 1000.0001", FLOAT, undefined],
  ["9007199254740993", "9007199254740992", TOKENS, 'line 1: expected "9007199254740992", got "9007199254740993"'],
  [
    "9007199254740993",
    "9007199254740992",
    { by: "tokens", absolute: 0.5 },
    'line 1: expected "9007199254740992", got "9007199254740993"',
  ],
  ["1\n\n2", "1\n2\n3\n", TOKENS, 'line 3: expected "3", got the end of the output'],
  ["1\r\n", "1\n", { by: "exact" }, "line 1: expected a line end, got a carriage return"],
])("output %j against answer %j", (output, answer, comparison, message) => {
  expect(comparer()(output, answer, comparison)).toBe(message);
});

test("a token of a million characters is shown around the difference", () => {
  const long = "7".repeat(500_000);
  const shown = (digit) => `"…${"7".repeat(24)}${digit}${"7".repeat(23)}…"`;
  expect(comparer()(`${long}1${long}`, `${long}2${long}`, FLOAT)).toBe(`line 1: expected ${shown(2)}, got ${shown(1)}`);
});

test.each([
  ["7 0.619048", "7 0.619047619", TOKENS, true],
  ["2", "2.000", { by: "lines" }, true],
  ["0.62", "0.619047619", TOKENS, false],
  ["1000000007", "1000000008", TOKENS, false],
  ["0.5 ", "0.5", { by: "exact" }, false],
  ["1.000005", "1.0", FLOAT, false],
])("tells whether %j and %j differ by rounding", (output, answer, comparison, isRounding) => {
  const { blobs } = new Cache(temporaryFolder());
  expect(findDifference(blobs.put(output), blobs.put(answer), comparison)).toMatchObject({ isRounding });
});

test("with exactIntegers, a tolerance holds only where one of the two tokens is not an integer", () => {
  const compare = comparer();
  const exact = { ...FLOAT, exactIntegers: true };
  expect(compare("998244000 0.5", "998244352 0.5", exact)).toBe('line 1: expected "998244352", got "998244000"');
  expect(compare("998244000 0.5", "998244352 0.5", FLOAT)).toBeUndefined();
  expect(compare("998244352.5 -0 +7 3", "998244352 0 7 3.0000001", exact)).toBeUndefined();
});

test.each([
  ["3", "\xef\xbb\xbf3", /^line 1: expected "\\ufeff3", got "3" \(the answer file starts with a BOM/],
  ["\xef\xbb\xbf3", "3", /got "\\ufeff3" \(the output starts with a BOM/],
  ["3", "\xff\xfe3\0", /the answer file is UTF-16/],
  ["1\xc2\xa02", "1 2", /expected "1", got "1\\u00a02"/],
  ["\xca\xc7", "\xb7\xf1", /expected "\\xb7\\xf1", got "\\xca\\xc7"/],
])("a difference that cannot be seen is spelt out: %j, %j", (output, answer, message) => {
  expect(comparer()(output, answer, TOKENS)).toMatch(message);
});
