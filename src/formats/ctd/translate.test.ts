import { transformSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Inputs } from "../../authoring/draw/inputs.ts";
import { validate } from "../../authoring/grammar/reader.ts";
import * as authoring from "../../authoring/index.ts";
import { CtdError } from "./syntax.ts";
import { translate } from "./translate.ts";

function grammarOf(source) {
  const module = { exports: {} };
  new Function("module", "require", transformSync(translate(source), { loader: "ts", format: "cjs" }).code)(
    module,
    () => authoring,
  );
  return { definition: module.exports.default, constants: {} };
}

const faultIn = (grammar, text) => validate(grammar, Buffer.from(text)).message ?? "valid";

function refusalOf(source) {
  try {
    translate(source);
    return "none";
  } catch (cause) {
    if (!(cause instanceof CtdError)) throw cause;
    return `${cause.kind} ${cause.line}: ${cause.message}`;
  }
}

const PROGRAMS = {
  "INT(1, 5, n) NEWLINE REP(n, SPACE) INT(-10^18, 10^18) END NEWLINE EOF": {
    "2\n-1000000000000000000 7\n": "valid",
    "1\n1000000000000000001\n": "INT@1:36 is 1000000000000000001",
    "2\n1 2 \n": "an extra space",
    "2\n1 2": "must end with a newline",
    "1\n01\n": "leading zero",
    "1\n1\n1\n": "expected the end of the file",
  },
  "INT(0, 3, n) REP(n) SPACE INT(1, 2) END NEWLINE": { "0\n": "valid", "2 1 2\n": "valid", "0 \n": "extra space" },
  "INT(1, 3, n) SPACE REP(n, SPACE) INT(1, 2) END NEWLINE": { "2 1 2\n": "valid", "2 1\n": "expected a space" },
  "REPI(i, 2, NEWLINE) INT(1, 9, x[i]) SPACE INT(1, 9, y[i]) END NEWLINE ASSERT(UNIQUE(x, y) && i == 2)": {
    "1 2\n1 3\n": "valid",
    "1 2\n1 2\n": "ASSERT(UNIQUE(x, y) && i == 2) fails, in line 1",
  },
  "REP(2) REPI(i, 2, SPACE) INT(1, 9, x) ASSERT(!INARRAY(x, a)) SET(a[i] = x) END NEWLINE UNSET(a) END": {
    "1 2\n2 1\n": "valid",
    "1 2\n2 2\n": "INARRAY",
  },
  'REPI(i, 2) REGEX("[a-c]{1,3}", s) NEWLINE IF(i > 0) ASSERT(last < s) END SET(last = s) END': {
    "ab\nb\n": "valid",
    "b\nab\n": "last < s",
    "aaaa\nb\n": "the length of s is 4",
  },
  'INT(1, 10^5, n) NEWLINE REGEX("[a-z]+", s) NEWLINE ASSERT(STRLEN(s) == n)': {
    "2\nab\n": "valid",
    "2\nabc\n": "the length of s is 3, but must be 2",
  },
  'REGEX("[A-C]?(ab|-)*[+/]") NEWLINE': { "Bab-/\n": "valid", "Bba+\n": "does not match its REGEX" },
  'REGEX("[a-z ]{2,5}") NEWLINE': { "a b c\n": "valid", "a b cd\n": "expected the end of the line" },
  'REP(2) REP(3) REGEX("[.#]") END NEWLINE END': { ".#.\n###\n": "valid", ".#.\n##\n": "is 2, but must be 3" },
  'REGEX("add|pop", op) IF(op == "add") STRING(" to ") INT(1, 9) ELSE SPACE STRING("\\141ll") END NEWLINE': {
    "add to 3\n": "valid",
    "pop all\n": "valid",
    "pop to 3\n": "(all)",
  },
  "WHILEI(i, !ISEOF) INT(1, 9) NEWLINE END ASSERT(i % 2 == 0)": { "": "valid", "1\n2\n": "valid", "1\n": "i % 2" },
  "SET(c = 1) WHILE(!ISEOF) INT(1, 9) NEWLINE SET(c = c + 1) END ASSERT(1 < c && c <= 3)": {
    "1\n2\n": "valid",
    "": "is 0, but must be from 1 to 2",
    "1\n2\n3\n": "is at most 2",
  },
  "SET(n = 0) WHILEI(i, !ISEOF) INT(1, 9, n) NEWLINE END ASSERT(i <= n)": { "1\n2\n": "valid", "2\n1\n": "i <= n" },
  "SET(n = 1) WHILE(n != 0) INT(0, 2, n) NEWLINE END": { "2\n0\n": "valid", "2\n": "the end of the file" },
  "FLOATP(-0.5, 10^2, 1, 2, x, FIXED) NEWLINE": { "-0.50\n": "valid", "-0.51\n": "must be from", "1\n": "places" },
  "\uFEFF# Sum\r\nINT(0, 9, a) # first\r\nNEWLINE\r\nASSERT(-7 / a == -3 || a > 2)\r\n": {
    "2\n": "valid",
    "1\n": "in line 4",
    "0\n": "divides by zero",
  },
  "ASSERT(-2^2 == -4 && 2^3^2 == 64 && 7 - 2 - 1 == 4 && 1 + 2 * 3 == 7 && -7 % 3 == -1) NEWLINE": { "\n": "valid" },
  "INT(0, 1, i) NEWLINE SET(a[0] = 1) ASSERT(a[i] == 1)": { "0\n": "valid", "1\n": "a[1] has no value" },
};

describe.each(Object.entries(PROGRAMS))("%j", (source, cases) => {
  test("validates, and draws valid inputs", () => {
    const grammar = grammarOf(source);
    for (const [text, fault] of Object.entries(cases)) expect(faultIn(grammar, text), text).toContain(fault);
    const inputs = new Inputs(grammar);
    for (const seed of [1, 2, 3]) expect(faultIn(grammar, inputs.mixed(seed, 4))).toBe("valid");
  });
});

test("an asserted bound holds while drawing, so a large input needs no luck", () => {
  const source =
    'INT(1, 10^5, n) SPACE INT(1, 10^9, m) NEWLINE ASSERT(m < n) REGEX("[ab]*", s) NEWLINE ASSERT(n == STRLEN(s))';
  const text = String(new Inputs(grammarOf(source)).pinned(["n=max", "m=max"], 1));
  expect(text).toMatch(/^100000 99999\n[ab]{100000}\n$/);
});

test("an ASSERT on a value that has changed since is no bound", () => {
  const grammar = grammarOf("SET(b = 1) INT(1, 9, a) SPACE INT(1, 9, b) NEWLINE ASSERT(a <= b)");
  expect([faultIn(grammar, "5 6\n"), faultIn(grammar, "6 5\n")]).toEqual(["valid", "b is 5, but must be from 6 to 9"]);
});

test.each([
  ["INT(1, 5)\nNEWLIN", 'mistake 2: expected a command, found "NEWLIN"'],
  ["\nREP(2)\nINT(1, 5) NEWLINE", "mistake 2: this REP has no END"],
  ["NEWLINE\nEND", "mistake 2: this END belongs to nothing"],
  ["INT(1 5)", 'mistake 1: expected ",", found "5"'],
  ['STRING("a)', "mistake 1: a string is not closed"],
  ["INT(1, n) NEWLINE", "mistake 1: n never gets a value"],
  ['INT(1, "9") NEWLINE', "mistake 1: expected an integer, found a string"],
  ["ASSERT(1)", "mistake 1: expected a test, found an integer"],
  ['REGEX("(a") NEWLINE', 'mistake 1: the REGEX lacks a ")"'],
  ["\nFLOAT(0, 1) NEWLINE", "unsupported 2: ojpack cannot read FLOAT"],
  ["FLOATP(0, 1, 2, 2) NEWLINE", "FLOATP without FIXED"],
  ["FLOATP(0, 1, 2, 2, x, FIXED) NEWLINE ASSERT(x > 0)", "a use of the decimal x"],
  ['IF(MATCH("a")) END', "MATCH"],
  ["IF(ISEOF) END", "ISEOF anywhere but"],
  ['REGEX(".*") NEWLINE', "not ASCII"],
  ['REGEX("\\d") NEWLINE', "a REGEX with"],
  ['INT(1, 2) STRING("/") INT(1, 2) NEWLINE', "STRING right after another value"],
  ["INT(0, 3, n) SPACE REP(n, SPACE) INT(1, 2) END NEWLINE", "NEWLINE after a SPACE"],
  ['REGEX("[a ]+") SPACE INT(1, 2) NEWLINE', "SPACE after a REGEX that allows spaces"],
  ["INT(1, 2)", "may end without a NEWLINE"],
  ["ASSERT(1 < 2 || 1 < 2 && 2 < 1)", "&& after || without brackets"],
  ["ASSERT(!1 < 2 && 2 < 1)", "&& after ! without brackets"],
  [`ASSERT(${"(".repeat(5000)}`, "nested more than 100 deep"],
  [`SET(a = ${"1+".repeat(5000)}1)`, "nested more than 100 deep"],
  ["REP(1) ".repeat(5000), "nested more than 100 deep"],
])("refusal %# names its cause", (source, message) => {
  expect(refusalOf(source)).toContain(message);
});

test("a damaged program is refused with a line, or gives a grammar that runs", () => {
  const split = Object.keys(PROGRAMS).map((source) => source.match(/\w+|\W/g));
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...new Set(split.flat())));
  const property = fc.property(fc.constantFrom(...split), fc.array(edit, { maxLength: 2 }), (tokens, edits) => {
    const edited = edits
      .reduce((list, [at, cut, text]) => list.toSpliced(at % list.length, cut, text), tokens)
      .join("");
    const refusal = refusalOf(edited);
    if (refusal !== "none") expect(refusal).toMatch(/^(mistake|unsupported) [1-9]\d*: \S/);
    else expect(faultIn(grammarOf(edited), "1 2\n\0")).not.toBe("valid");
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("any layout that is translated accepts exactly what its commands spell", () => {
  const { block } = fc.letrec((tie) => ({
    block: fc
      .array(tie("command"), { maxLength: 3 })
      .map((parts) => [0, 1].map((i) => parts.map((part) => part[i]).join(""))),
    command: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(["INT(7, 7) ", "7"], ["SPACE ", " "], ["NEWLINE ", "\n"], ['REGEX("a") ', "a"]),
      fc
        .tuple(fc.nat(2), fc.constantFrom(["", ""], [", SPACE", " "], [", NEWLINE", "\n"]), tie("block"))
        .map(([n, between, body]) => [
          `REP(${n}${between[0]}) ${body[0]}END `,
          Array(n).fill(body[1]).join(between[1]),
        ]),
    ),
  }));
  const translated = fc
    .sample(block, { seed: 1, numRuns: 400 })
    .filter(([source]) => refusalOf(`${source}NEWLINE`) === "none");
  expect(translated.length).toBeGreaterThan(100);
  for (const [source, text] of translated) {
    const grammar = grammarOf(`${source}NEWLINE`);
    expect(faultIn(grammar, `${text}\n`), source).toBe("valid");
    for (const other of [text, `${text} \n`, ` ${text}\n`]) expect(faultIn(grammar, other), source).not.toBe("valid");
  }
});
