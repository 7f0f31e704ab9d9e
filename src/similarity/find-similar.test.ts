import fc from "fast-check";
import { expect, test } from "vitest";
import { findSimilar, type Source } from "./find-similar.ts";
import { normalize } from "./normalize.ts";

/** Thirty random statements, one a line. The seed decides all but the names. */
function statements(seed: number, name = "v"): string {
  const variable = fc.nat(5).map((number) => name + number);
  const sign = fc.constantFrom("+", "-", "*", "/", "%", "^", "&");
  const statement = fc.tuple(variable, variable, sign, fc.noBias(fc.nat(999)), sign, variable);
  return fc
    .sample(statement, { seed, numRuns: 30, unbiased: true })
    .map(([target, ...value]) => `${target} = ${value.join(" ")};\n`)
    .join("");
}

const source = (path: string, text: string, language = "cpp"): Source => ({ path, text, language });
const classOf = (size: number, template = "") =>
  Array.from({ length: size }, (_, seed) => source(`s${seed}`, template + statements(seed)));
const pathsOf = (sources: Source[]) => findSimilar(sources).map(({ paths }) => paths);

test.each([2, 5, 30, 200])("finds only the renamed copy in a class of %i", (size) => {
  const copy = source("t", `/* mine\n */\n${statements(0, "other")}`);
  const pairs = findSimilar([...classOf(size - 1), copy]);
  expect(pairs.map((pair) => ({ ...pair, matches: pair.matches() }))).toEqual([
    {
      paths: ["s0", "t"],
      similarity: 1,
      matches: [
        [
          { first: 1, last: 30 },
          { first: 3, last: 32 },
        ],
      ],
    },
  ]);
});

test.each([5, 30])("ignores a long template in a class of %i", (size) => {
  const sources = classOf(size, statements(900) + statements(901) + statements(902));
  expect(pathsOf(sources)).toEqual([]);
  expect(pathsOf([...sources, { ...(sources[1] as Source), path: "t" }])).toEqual([["s1", "t"]]);
});

test.each([
  [2, 3],
  [20, 10],
])("beside %i others, pairs all of %i copies", (others, count) => {
  const copies = Array.from({ length: count }, (_, n) => source(`t${n}`, statements(77, `n${n}_`)));
  const pairs = pathsOf([...classOf(others), ...copies]);
  expect(pairs).toHaveLength((count * (count - 1)) / 2);
  expect(pairs.flat().filter((path) => path.startsWith("s"))).toEqual([]);
});

test("names each of many copies of one source, without listing every pair of them", () => {
  const text = statements(777) + statements(778);
  const copies = Array.from({ length: 100 }, (_, n) => source(`t${n}`, text));
  const pairs = pathsOf([...classOf(100), ...copies]);
  expect(new Set(pairs.flat())).toEqual(new Set(copies.map(({ path }) => path)));
  expect(pairs.length).toBeLessThanOrEqual(11 * copies.length);
});

test("never pairs the files of one owner", () => {
  const files = ["a", "b"].map((path) => source(path, statements(1)));
  expect(pathsOf(files)).toEqual([["a", "b"]]);
  expect(pathsOf(files.map((file) => ({ ...file, owner: "x" })))).toEqual([]);
});

test("does not report trivial programs", () => {
  const text = "int main(){int n,x,s=0;cin>>n;for(int i=0;i<n;i++){cin>>x;s+=x;}cout<<s<<endl;}";
  expect(pathsOf([source("a", text), source("b", text)])).toEqual([]);
});

test.each([
  ["cpp", "f(1000, 255);", "f(1e3, 0xFFu);"],
  ["cpp", "i++; f(i);", "++i; f(i);"],
  ["java", "i += 1; f(i);", "i = i + 1; f(i);"],
  ["c", "if (a) f(a);", "if (a) { f(a); }"],
  ["c", "long long a = f(); g(a);", "typedef long long L; L a = f(); g(a);"],
  ["c", "f(a * 2);", "#include <math.h>\n#define D(x) x * 2\nf(D(a));"],
  ["c", "f(a);", "int g(int x) { return x; } int z = 0; z++; if (0) { h(); } f(a);"],
  ["c", "f(a);", "#if 0\ng();\n#endif\nif (false) h(a); f(a);"],
  ["c", "f(a, {2, 3});", "f(a, {2, 3, 5, 7});"],
  ["python", "print(a // 2)", '"""Half."""\nimport os\nprint(a // 2)  # half'],
  ["pascal", "if a > 1 then f(a);", "IF A > 1 THEN BEGIN { x } F(A); (* y *) END;"],
])("%s: %j is the same as %j", (language, plain, disguised) => {
  const texts = (text: string) => normalize(text, language).map((token) => token.text);
  expect(texts(plain).length).toBeGreaterThan(1);
  expect(texts(disguised)).toEqual(texts(plain));
});

test("bounds the growth of macros", () => {
  const macros = Array.from({ length: 11 }, (_, n) => `#define M${n} ${`M${n + 1} `.repeat(10)}\n`);
  expect(normalize(`${macros.join("")}f(M0);`, "c").length).toBeLessThan(1000);
});

test("any text gives tokens on its own lines", () => {
  const piece = fc.constantFrom(..."(){}\"'`\\#\n;,=a1 ", "/*", "*/", "#define a(", "if", "\r\n");
  const language = fc.constantFrom("c", "python", "pascal");
  const property = fc.property(fc.string({ unit: piece, maxLength: 80 }), language, (text, id) =>
    normalize(text, id).every(({ line }) => line >= 1 && line <= text.split("\n").length),
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
