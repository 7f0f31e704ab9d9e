import type { PackageFiles } from "./bench.ts";

export interface Samples {
  language: string;
  ending: string;
  /** Adds two numbers. Its first line is a comment that holds NOTE. */
  sum: string;
  /** Its second line is at fault. */
  broken: string;
  /** Recurses as deep as its input says, and prints that depth. */
  recursion: string;
  /** A depth far beyond the runtime's default, which fits in 256 MB. */
  depth: number;
  /** Touches 100 MB. */
  hungry: string;
  /** Makes hundreds of megabytes of garbage, and prints "done". */
  wasteful?: string;
  /** A folder that prints 42. */
  folder: PackageFiles;
}

const c: Samples = {
  language: "c",
  ending: ".c",
  sum: '// NOTE\n#include <stdio.h>\n#include <math.h>\nint main() { double a, b; scanf("%lf %lf", &a, &b); printf("%g\\n", cbrt(pow(a + b, 3))); }\n',
  broken: "int main() {\n  return missing;\n}\n",
  recursion:
    '#include <stdio.h>\nint f(int n) { volatile char pad[64]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }\nint main() { int n; scanf("%d", &n); printf("%d", f(n)); }',
  depth: 1_000_000,
  hungry: "volatile char a[100 << 20];\nint main() { for (int i = 0; i < 100 << 20; i += 512) a[i] = 1; }",
  folder: {
    "main.c": '#include <stdio.h>\n#include "lib/six.h"\nint main() { printf("%d", six() * 7); }',
    "lib/six.h": "int six(void);",
    "lib/six.c": "int six(void) { return 6; }",
  },
};

const python: Samples = {
  language: "python",
  ending: ".py",
  sum: '# NOTE\nif __name__ == "__main__":\n    print(sum(map(int, input().split())))\n    exit()\n',
  broken: "print(1)\nprint 2\n",
  recursion: "def f(n):\n    return f(n - 1) + 1 if n else 0\nprint(f(int(input())))",
  depth: 200_000,
  hungry: "a = [1] * (100 << 17)\nprint(sum(a))",
  wasteful: 'for i in range(3000):\n    a = [(j, i) for j in range(2000)]\nprint("done")',
  folder: {
    "solve.py": "from parts.six import SIX\nprint(SIX * 7)",
    "parts/six.py": "SIX = 6",
    "parts/__init__.py": "",
  },
};

const javascript: Samples = {
  language: "javascript",
  ending: ".js",
  sum: '// NOTE\nconst [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);\nconsole.log(a + b);\n',
  broken: "let a = 1;\nlet b = ;\n",
  recursion: 'const f = (n) => (n ? f(n - 1) + 1 : 0);\nconsole.log(f(Number(require("fs").readFileSync(0))));',
  depth: 1_000_000,
  hungry: "console.log(Buffer.alloc(100 << 20, 1).length);",
  wasteful:
    'const kept = [];\nfor (let i = 0; i < 5e6; i++) kept[i % 5000] = { i, pair: [i, i] };\nfor (let i = 0; i < 300; i++) kept[0] = [new Array(1e5).fill(i), new Float64Array(1e5).fill(i)];\nconsole.log("done");',
  folder: { "main.js": 'console.log(require("./six") * 7);', "six.js": "module.exports = 6;" },
};

export const SAMPLES: Samples[] = [
  c,
  {
    ...c,
    language: "cpp",
    ending: ".cpp",
    sum: '// NOTE\n#include <cstdio>\nint main() { auto add = []<class T>(T a, T b) { return a + b; }; int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }\n',
    hungry: "char* volatile a;\nint main() { a = new char[1LL << 50]; }",
    folder: {
      "a.cc": '#include <cstdio>\nextern "C" int six();\nint seven();\nint main() { printf("%d", six() * seven()); }',
      "b.cpp": '#include "c.cpp"',
      "c.cpp": "int seven() { return 7; }",
      "six.c": "int six(void) { int class = 6; return class; }",
    },
  },
  python,
  { ...python, language: "pypy" },
  javascript,
  {
    ...javascript,
    language: "typescript",
    ending: ".ts",
    sum: '// NOTE\nimport { readFileSync } from "node:fs";\nconst [a, b]: number[] = readFileSync(0, "utf8").split(" ").map(Number);\nconsole.log(a + b);\n',
    hungry: "const all: object[] = [];\nfor (;;) all.push({ at: all.length });",
    wasteful: undefined,
    folder: { "index.ts": 'import { SIX } from "./six.js";\nconsole.log(SIX * 7);', "six.ts": "export const SIX = 6;" },
  },
  {
    language: "java",
    ending: ".java",
    sum: '// NOTE public class Decoy {\npackage a.b;\nclass Other { long big = 1L << 40; }\npublic final class Sum { public static void main(String... x) { var in = new java.util.Scanner(System.in); System.out.println("" + (in.nextInt() + in.nextInt())); } }\n',
    broken: "class A {\n  int a = missing;\n}\n",
    recursion:
      "class R { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; } public static void main(String[] x) { System.out.println(f(new java.util.Scanner(System.in).nextInt())); } }",
    depth: 1_000_000,
    hungry: "class H { public static void main(String[] x) { System.out.println(new byte[100 << 20].length); } }",
    wasteful:
      'class W { public static void main(String[] x) { Object[] kept = new Object[20000]; for (int i = 0; i < 1e7; i++) kept[i % 20000] = new int[i % 50000 == 0 ? 400000 : 8]; System.out.println("done"); } }',
    folder: {
      "App.java":
        "import parts.Six;\npublic class App { public static void main(String[] x) { System.out.println(Six.get() * 7); } }",
      "parts/Six.java": "package parts;\npublic class Six { public static int get() { return 6; } }",
    },
  },
  {
    language: "rust",
    ending: ".rs",
    sum: "// NOTE\nfn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); println!(\"{}\", line.split(' ').map(|n| n.parse::<i32>().unwrap()).sum::<i32>()); }\n",
    broken: "fn main() {\n  missing();\n}\n",
    recursion:
      'fn f(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(f(n - 1)) + 1 } }\nfn main() { let n = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); println!("{}", std::thread::spawn(move || f(n)).join().unwrap()); }',
    depth: 2_000_000,
    hungry: "fn main() { std::hint::black_box(vec![1u8; 1 << 50]); }",
    folder: { "main.rs": 'mod six;\nfn main() { println!("{}", six::SIX * 7); }', "six.rs": "pub const SIX: i32 = 6;" },
  },
  {
    language: "go",
    ending: ".go",
    sum: '// NOTE\npackage main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n',
    broken: "package main\nfunc main() { missing() }\n",
    recursion:
      'package main\nimport "fmt"\nfunc f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(f(n)) }',
    depth: 2_000_000,
    hungry: "package main\nfunc main() { a := make([]byte, 100<<20); for i := range a { a[i] = 1 } }",
    wasteful:
      'package main\nimport "fmt"\nvar kept [350][]byte\nfunc main() { for i := 0; i < 5000; i++ { a := make([]byte, 100000); for j := range a { a[j] = 1 }; kept[i%350] = a }; fmt.Println("done") }',
    folder: {
      "go.mod": "module answer\ngo 1.16\n",
      "main.go": 'package main\nimport ("fmt"; "answer/six")\nfunc main() { fmt.Println(six.Six * seven) }',
      "seven.go": "package main\nconst seven = 7",
      "six/six.go": "package six\nconst Six = 6",
    },
  },
];
