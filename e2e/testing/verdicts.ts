import { beforeAll, describe, expect, test } from "vitest";
import { folderOf, handOver, IS_ROOT, lacks, ojpack } from "./ojpack.ts";
import { ANSWER, c, HEAD, SUM, spin, sumPackage } from "./sum.ts";

const touch = (buffer) => `for (long i = 0; i < 100 << 20; i += 4096) ((volatile char*)${buffer})[i] = 1`;
const NODE_SUM = 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);';
const PYTHON_SUM = "a, b = map(int, input().split())\n";
const java = (body, { name = "Main", top = "" } = {}) =>
  `${top}public class ${name} { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
   public static void main(String[] args) { var in = new java.util.Scanner(System.in); long sum = in.nextLong() + in.nextLong(); ${body}; System.out.println(sum); } }`;
const GBK_COMMENT = Buffer.from([0xd6, 0xd0, 0xce, 0xc4, 0x0a]);

// File, source, verdict, and what the message must say.
const NATIVE = [
  ["heap.c", c(`char* p = malloc(100 << 20); ${touch("p")}; ${ANSWER}`), "MLE", /memory limit of 64 MB/],
  ["static.c", c(`${touch("big")}; ${ANSWER}`, "char big[100 << 20];"), "MLE"],
  ["local.c", c(`char big[100 << 20]; ${touch("big")}; ${ANSWER}`), "MLE"],
  ["untouched-local.c", c(`volatile char big[100 << 20]; big[a] = 1; ${ANSWER}`), "AC"],
  ["untouched.c", c(`big[a] = 1; ${ANSWER}`, "volatile char big[100 << 20];"), "AC"],
  ["buffer.js", `${NODE_SUM} console.log(a + b + Buffer.alloc(100 << 20, 1)[0] - 1);`, "MLE"],
  ["arrays.js", "const all = []; for (;;) all.push(new Array(1000).fill(all.length));", "MLE"],
  ["sum.js", `${NODE_SUM} console.log(a + b);`, "AC"],
  [
    "sum.ts",
    'import fs from "node:fs"; const n: number[] = fs.readFileSync("/dev/stdin", "utf8").split(" ").map(Number); console.log(n[0] + n[1]);',
    "AC",
  ],
  ["deep.js", `${NODE_SUM} const f = (n) => (n ? 1 + f(n - 1) : 0); console.log(a + b + f(100000) - 100000);`, "AC"],
  [
    "deep.c",
    c(`f(40000); ${ANSWER}`, "int f(int n) { volatile char pad[1000]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }"),
    "AC",
  ],
  ["sleep.c", c(`sleep(5); ${ANSWER}`), "TLE", /sleeping or waiting/],
  ["loop.c", c(`${ANSWER}; fflush(stdout); for (;;) {}`), "TLE", /time limit is 1 s/],
  ["slow.c", c(`${spin(1.3)}; ${ANSWER}`), "TLE"],
  ["narrowly-slow.c", c(`${spin(1.05)}; ${ANSWER}`), "TLE", /used 1\.\d+ s/],
  ["near.c", c(`${spin(0.6)}; ${ANSWER}`), "AC"],
  [
    "threads.c",
    c(
      `pthread_t t; pthread_create(&t, 0, work, 0); work(0); ${ANSWER}`,
      `#include <pthread.h>\nvoid* work(void* p) { ${spin(1.6)}; return p; }`,
    ),
    "TLE",
  ],
  [
    "flood.c",
    c("static char s[1 << 20]; for (int i = 0; i < 200; i++) fwrite(s, 1, sizeof s, stdout)"),
    "OLE",
    /output limit of 8 MB/,
  ],
  ["spaces.c", c(`${ANSWER}; printf("%*s", 20 << 20, "")`), "OLE"],
  ["stderr.c", c(`static char s[1 << 20]; for (int i = 0; i < 100; i++) write(2, s, sizeof s); ${ANSWER}`), "AC"],
  ["exit.c", c(`${ANSWER}; return 1`), "RE", /exit code 1/],
  ["signal.c", c(`${ANSWER}; fflush(stdout); abort()`), "RE", /SIGABRT/],
  ["extra.c", c(`${ANSWER}; puts("0")`), "WA", /expected the end of the output, got "0"/],
  ["crlf.c", c('printf("%ld  \\r\\n\\r\\n", a + b)'), "AC"],
  ["no-newline.c", c('printf("%ld", a + b)'), "AC"],
  ["pause.c", c(`fclose(fopen("/dev/stdin", "r")); ${ANSWER}; system("pause")`), "AC"],
  ["no-include.cpp", "int main() { std::vector<int> v; }", "CE", /no-include\.cpp.*vector/],
  ["syntax.js", "console.log(1 +;", "CE", /syntax\.js/],
  ["张三 (1).CPP", `\ufeff// 中文注释\n${SUM}`.replaceAll("\n", "\r\n"), "AC"],
  ["-x.cpp", SUM, "AC"],
  ["gbk.cpp", Buffer.concat([Buffer.from("// "), GBK_COMMENT, Buffer.from(SUM)]), "AC"],
];

const PYTHON = [
  ["list.py", `${PYTHON_SUM}big = [0] * (13 << 20)\nprint(a + b)`, "MLE"],
  ["huge.py", "big = [0] * (1 << 50)", "MLE"],
  ["deep.py", `${PYTHON_SUM}def f(n): return 1 + f(n - 1) if n else 0\nprint(a + b + f(100000) - 100000)`, "AC"],
  ["syntax.py", "print(1 +", "CE", /syntax\.py/],
  ["bom.PY", `\ufeff# 中文\r\n${PYTHON_SUM}print(a + b)\r\n`, "AC"],
  [
    "gbk.py",
    Buffer.concat([Buffer.from("# "), GBK_COMMENT, Buffer.from(`${PYTHON_SUM}print(a + b)`)]),
    "CE",
    /--encoding gbk/,
  ],
  ["flood.py", 'while True: print("x" * 100000)', "OLE"],
];

const JAVA = [
  ["Sum.java", java(""), "AC"],
  ["Packaged.java", java("", { name: "Solver", top: "package a.b;\n" }), "AC"],
  ["Array.java", java("int[] big = new int[25 << 20]; java.util.Arrays.fill(big, 1)"), "MLE"],
  ["Deep.java", java("depth(100000)"), "AC"],
];

/** Judges real programs under LC_ALL=C. `ordinary` drops root. */
export function testVerdicts({ ordinary }) {
  for (const [name, cases, missing] of [
    ["C, C++ and Node", NATIVE, false],
    ["Python", PYTHON, lacks("python3")],
    ["Java", JAVA, lacks("javac")],
  ]) {
    describe.skipIf(missing)(name, () => {
      let judged = {};
      beforeAll(async () => {
        const root = handOver(
          sumPackage({ "problem.yaml": `${HEAD}tests: { secret: [{ name: one, input: "1 2\\n" }] }` }),
        );
        const cwd = handOver(folderOf(Object.fromEntries(cases)));
        const env = { LC_ALL: "C", ...(ordinary && IS_ROOT && { PATH: "/usr/local/bin:/usr/bin:/bin" }) };
        judged = await ojpack(["judge", ".", "-C", root], { cwd, ordinary, env });
      });

      test.each(cases.map(([file, , verdict, reason]) => [file, verdict, reason]))(
        "%s gets %s",
        (file, verdict, reason) => {
          expect(judged.diagnostics).toEqual([]);
          const message = reason ? { message: expect.stringMatching(reason) } : {};
          expect(judged.submissions.find(({ path }) => path === file)).toMatchObject({ verdict, ...message });
        },
      );
    });
  }
}
