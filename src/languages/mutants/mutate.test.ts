import { expect, test } from "vitest";
import { describeMutant } from "./mutant.ts";
import { mutate } from "./mutate.ts";

async function changes(text, language, wanted) {
  const mutants = await mutate(text, language);
  return mutants.filter(({ kind }) => !wanted || kind === wanted).map((mutant) => describeMutant(text, mutant).after);
}

const CONTEST = `#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
typedef long long ll;
const int N = 100005;
ll a[N];
template <class T> T unused(T x) { return x + 77; }
int main() {
  std::ios::sync_with_stdio(false);
  int n, m;
  ll best = 0; // 最大
  std::cin >> n >> m;
  rep(i, n) best = std::max(best, 1LL * a[i] * m);
  if (n < m && best) return 0;
  return 0;
}
`;

test.each([
  ["narrower type", "typedef int ll;"],
  ["narrower type", "typedef double ll;"],
  ["narrower type", "int best = 0; // 最大"],
  ["narrower type", "rep(i, n) best = std::max(best, 1 * a[i] * m);"],
  ["smaller array", "const int N = 50002;"],
  ["smaller array", "ll a[N / 2];"],
  ["off by one", "rep(i, (n - 1)) best = std::max(best, 1LL * a[i] * m);"],
  ["comparison", "rep(i, n) best = std::min(best, 1LL * a[i] * m);"],
  ["comparison", "if (n <= m && best) return 0;"],
  ["dropped statement", "rep(i, n) {}"],
  ["dropped statement", "if (n < m && best) {}"],
  ["dropped condition", "if (n < m) return 0;"],
  ["swapped variables", "std::cin >> n >> n;"],
])("contest C++ gets a mutant of kind %s: %s", async (kind, line) => {
  expect(await changes(CONTEST, "cpp", kind)).toContain(line);
});

test("leaves alone what nothing calls, and what only tunes the program", async () => {
  const mutants = await mutate(CONTEST, "cpp");
  const lines = new Set(mutants.map((mutant) => describeMutant(CONTEST, mutant).line));
  expect([...lines]).toEqual([3, 4, 5, 10, 11, 12, 13]);
});

test("narrows under `#define int long long`", async () => {
  const text = "#define int long long\nsigned main() {\nint sum;\n}\n";
  expect(await changes(text, "cpp", "narrower type")).toEqual(["#define int int", "#define int double", "signed sum;"]);
});

test("a long double becomes a double, and a single integer does not", async () => {
  const text = "int main() {\nlong double x;\nlong long n;\n}\n";
  expect(await changes(text, "cpp", "narrower type")).toEqual(["double x;", "int n;"]);
});

test("mutates Python", async () => {
  const text =
    "def f(a, b):\n    seen = [0] * a\n    for i in range(b):\n        a //= 2\n    return a // b\nf(1, 2)\n";
  expect(await changes(text, "python")).toEqual(
    expect.arrayContaining([
      "pass",
      "seen = [0] * (a // 2)",
      "for i in range(b - 1):",
      "for i in range(a):",
      "return int(a / b)",
    ]),
  );
});

test("mutates TypeScript, but not its types", async () => {
  const text = "const [n, m] = read() as [1, 2];\nconst a = new Int32Array(n);\nlet sum = 0n;\nuse(n, m);\n";
  expect(await changes(text, "typescript")).toEqual([
    "const a = new Int32Array(n >> 1);",
    "const a = new Int16Array(n);",
    "const a = new Int32Array(m);",
    "let sum = 1n;",
    "{}",
    "use(m, n);",
    "use(m, m);",
    "use(n, n);",
  ]);
});
