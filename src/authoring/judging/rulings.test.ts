import fc from "fast-check";
import { expect, test } from "vitest";
import type { CheckerDefinition } from "../definitions.ts";
import { defineChecker } from "../index.ts";
import { runChecker } from "./rulings.ts";
import { TokenReader } from "./token-reader.ts";

function check(run: CheckerDefinition["run"], output: string | Buffer, answer = "") {
  const files = { input: Buffer.from(""), output: Buffer.from(output), answer: Buffer.from(answer) };
  return runChecker(defineChecker(run), files, {});
}

const same: CheckerDefinition["run"] = ({ output, answer }) => {
  const expected = answer.bigint("the count", 0);
  const actual = output.bigint("the count", 0);
  output.require(actual === expected, `expected ${expected}, got ${actual}`);
};

test.each([
  [" 9007199254740993 \r\n\r\n", ""],
  ["9007199254740992", "expected 9007199254740993, got 9007199254740992"],
  ["9007199254740993 0", 'extra output: "0"'],
  ["", "expected the count, but the output ended"],
  ["-1", "the count is -1, but must be at least 0"],
  ["007", 'expected the count, got "007", which is not a plain integer'],
  ["\x1b[2J", 'expected the count, got "\\u001b[2J", which is not a plain integer'],
  ["1".repeat(5000), `expected 9007199254740993, got "${"1".repeat(24)}…${"1".repeat(12)} (5000 characters)"`],
  ["1".repeat(2e6), "the count has more than 1000000 digits"],
])("judges output %#", (output, message) => {
  expect(check(same, output, "9007199254740993\n")).toEqual({ accepted: message === "", message });
});

test("blames the jury for its own answer", () => {
  expect(() => check(same, "1", "x")).toThrow('the jury\'s answer: expected the count, got "x"');
});

test.each(["nan", "inf", "-Infinity", "1e999", "0x10", "1.5f", "."])("%s is no decimal", (token) => {
  expect(check(({ output }) => void output.decimal(), token).message).toContain("not a finite number");
});

test("gives partial credit only to a whole output", () => {
  const half: CheckerDefinition["run"] = ({ output }) => ({ fraction: output.decimal(), message: "m" });
  expect(check(half, "0.5")).toEqual({ accepted: false, fraction: 0.5, message: "m" });
  expect(check(half, "1")).toEqual({ accepted: true, message: "m" });
  expect(check(half, "0")).toEqual({ accepted: false, message: "m" });
  expect(check(half, "0.5 x")).toEqual({ accepted: false, message: 'extra output: "x"' });
  expect(check(half, "1.5")).toEqual({ accepted: true, fraction: 1.5, message: "m" });
  expect(() => check(half, "-1")).toThrow("a number from 0 up, not -1");
});

test.each([["too long"], [0], [null], [{ accepted: false }], [Promise.resolve()]])(
  "does not take %o for acceptance",
  (ruling) => {
    expect(() => check(() => ruling, "")).toThrow("must return nothing, a boolean or { fraction, message }");
  },
);

test("blames the jury, not the contestant, for a reader called without a name", () => {
  expect(() => check(({ output }) => void output.int(1, 9), "5")).toThrow("a reader takes a name first");
  expect(() => check(({ output }) => void output.ints(2), "5 5")).toThrow("ints takes a name and a count");
});

test("reads lines after tokens", () => {
  const reader = new TokenReader("output", "contestant", Buffer.from("2 \r\n a b \r\n\n3 rest\n"));
  expect([reader.int(), reader.line(), reader.line(), reader.int(), reader.line()]).toEqual([2, " a b", "", 3, "rest"]);
  expect(() => reader.line()).toThrow("expected a line, but the output ended");
});

test("any output gets a verdict", () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    expect(check(same, Buffer.from(bytes), "123456").message).toMatch(/^(expected|the count)/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("each way of reading takes just the tokens that it should, and otherwise says why", () => {
  const piece = fc.constantFrom("0", "1", "9", "9".repeat(16), "-", "+", ".", "e", "x", "\0", "é", " ", "\t", "\r\n");
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
  const integer = (token: string) =>
    /^-?\d+$/.test(token) && `${BigInt(token)}` === token ? BigInt(token) : undefined;
  const within = (value, most: number) => (value >= -1 && value <= most ? value : undefined);
  const models = {
    token: [(reader) => reader.token(), (token) => token],
    bigint: [(reader) => reader.bigint("k"), integer],
    int: [(reader) => reader.int("k", -1, 1e17), (token) => within(Number(integer(token)), 2 ** 53 - 1)],
    decimal: [(reader) => reader.decimal("k", -1, 99), (token) => (/x/.test(token) ? undefined : within(+token, 99))],
  };
  const property = fc.property(text, fc.constantFrom(...Object.values(models)), (output, [read, model]) => {
    const values = output.split(/\s+/).filter(Boolean).map(model);
    const taken = [];
    const { message } = check(({ output }) => {
      for (;;) taken.push(read(output));
    }, output);
    const bad = values.indexOf(undefined);
    expect(taken).toEqual(bad < 0 ? values : values.slice(0, bad));
    expect(message).toMatch(bad < 0 ? /but the output ended$/ : /^(expected k, got|k is) /);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("a message may hold the longest token", () => {
  const { message } = check(({ output }) => output.fail(`马 got ${output.token()} here`), Buffer.alloc(2 ** 26, "7"));
  expect(message).toBe(`马 got "${"7".repeat(24)}…${"7".repeat(12)} (${2 ** 26} characters)" here`);
});

test("a stream gives the same tokens however it is cut", () => {
  const token = fc.oneof(fc.stringMatching(/^[a-z0-9é]{1,9}$/), fc.constant("x".repeat(70_000)));
  const property = fc.property(fc.array(token, { maxLength: 5 }), fc.constantFrom(3, 7, 1e5), (tokens, step) => {
    let rest = Buffer.from(tokens.join(" \r\n"));
    const reader = new TokenReader("output", "contestant", (buffer, offset) => {
      const count = rest.copy(buffer, offset, 0, step);
      rest = rest.subarray(count);
      return count;
    });
    expect(tokens.map(() => reader.token())).toEqual(tokens);
    expect(reader.atEnd()).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  [
    ({ output, constants }) => output.int("x", 1, constants.misspelt),
    "the bounds of x must be numbers, not 1 and undefined",
  ],
  [({ output }) => output.decimal("x", Number.NaN, 9), "the bounds of x must be numbers, not NaN and 9"],
  [({ output }) => output.ints("a", Number.NaN), "ints takes a name and a count"],
  [({ output }) => output.oneOf("x", ["5"], { ignorecase: true }), 'unknown rule "ignorecase"'],
  [({ output }) => output.require("a message", false), "require takes a condition and then a message"],
])("a checker's own mistake is the jury's fault, and never switches a check off: %#", (run, cause) => {
  expect(() => check((context) => void run(context), "5")).toThrow(cause);
});
