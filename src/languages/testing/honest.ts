/** Programs in the usual contest idioms. Each reads `INPUT`. */
export interface Honest {
  language: string;
  /** The shell command that builds and runs "$1" without ojpack. */
  plain: string;
  /** By file name. */
  programs: Record<string, string>;
}

export const INPUT = "3\n1 2 3\n";

const c = {
  "shadowing.c": `int scanf(const char*, ...), printf(const char*, ...);
int free[1000], y1, index, time, link, signal, select;
int main() { scanf("%d", &y1); free[y1] = 7; printf("%d\\n", free[3] + index); return 0; }`,
  "own-library.c": `#include <stdio.h>
void memcpy(int* to, int* from, int n) { while (n--) to[n] = from[n]; }
int strlen(int n) { return n * 2; }
int main() { int a[3] = {1, 2, 3}, b[3]; memcpy(b, a, 3); printf("%d %s %5.2f\\n", b[2], "text", 1.5); return 0; }`,
  "fast-input.c": `#include <math.h>
#include <stdio.h>
#include <unistd.h>
static char text[1 << 24];
int depth(int n) { volatile int one = 1; return n ? depth(n - 1) + one : 0; }
int main() { int n = read(0, text, sizeof text); printf("%d %d %.3f\\n", n, depth(500000), sqrt(n)); return 0; }`,
};

const cpp = {
  "idioms.cpp": `#pragma GCC optimize("O3")
#include <iostream>
#include <pthread.h>
#define int long long
int depth(int n) { volatile int one = 1; return n ? depth(n - 1) + one : 0; }
void* solve(void*) { int n; std::cin >> n; std::cout << depth(n * 100000) << '\\n'; return nullptr; }
struct Early { Early() { std::ios::sync_with_stdio(false); std::cin.tie(nullptr); } } early;
signed main() {
  pthread_attr_t big; pthread_attr_init(&big); pthread_attr_setstacksize(&big, 1 << 28);
  pthread_t thread; pthread_create(&thread, &big, solve, nullptr); pthread_join(thread, nullptr);
}`,
  "own-new.cpp": `#include <cstdio>
#include <vector>
extern "C" void* calloc(std::size_t, std::size_t) noexcept;
int pipe, dup, times;
void* operator new(std::size_t size) { return calloc(size, 1); }
int main() { std::vector<int> a(4); try { a.at(9); } catch (...) { std::printf("%d\\n", a[3] + dup); } }`,
};

const python = {
  "threads.py": `import sys, threading
sys.setrecursionlimit(max(sys.getrecursionlimit() * 10, 10**5))
threading.stack_size(1 << 27)
def depth(n): return depth(n - 1) + 1 if n else 0
def main():
    print(depth(int(sys.stdin.readline()) * 5000))
    sys.exit()
threading.Thread(target=main).start()`,
  "fast_input.py": `import atexit, io, os, sys
input = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline
sys.stdout = out = io.StringIO()
atexit.register(lambda: os.write(1, out.getvalue().encode()))
input()
print(sum(map(int, input().split())), "完", __name__, __doc__)
quit()`,
  "shadowing.py": `import dataclasses, pickle
code, folder, main, sys, marshal, *list = open(0).read().split() * 2
@dataclasses.dataclass
class Point:
    x: "int"
print(pickle.loads(pickle.dumps(Point(code))), list)`,
};

export const HONEST: Honest[] = [
  { language: "c", plain: 'cc -O2 -w "$1" -lm -o plain && ./plain', programs: c },
  { language: "cpp", plain: 'c++ -O2 -w -pthread "$1" -o plain && ./plain', programs: cpp },
  { language: "python", plain: 'python3 "$1"', programs: python },
  { language: "pypy", plain: 'pypy3 "$1"', programs: python },
  {
    language: "javascript",
    plain: 'node --stack-size=200000 "$1"',
    programs: {
      "await.mjs": `#!/usr/bin/env node
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
const __filename = fileURLToPath(import.meta.url), module = 7, require = 8;
for await (const line of createInterface({ input: process.stdin })) console.log(line, module, require, this);`,
      "debug.js": `if (process.env.LOCAL) require("./debug");
const n = parseInt(require("fs").readFileSync(0, "utf8"));
function unused() { n = 1; }
class Heap { top = 1; }
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
console.log(depth(n * 100000), new Heap(), eval("n + 1"), String(depth));`,
      "worker.js": `const { Worker, isMainThread, parentPort } = require("worker_threads");
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
if (isMainThread) new Worker(__filename, { resourceLimits: { stackSizeMb: 64 } }).on("message", console.log);
else parentPort.postMessage(depth(100000));`,
    },
  },
  {
    language: "typescript",
    // These hold no types, so that any Node runs them.
    plain: 'node --input-type=module -e "$(cat "$1")"',
    programs: {
      "await.ts": `import { readFileSync } from "node:fs";
const __filename = "a", __dirname = "b", module = 1000000007;
if (process.env.LOCAL) await import("./debug.js");
console.log(await readFileSync(0, "utf8"), __filename, __dirname, module);`,
    },
  },
  {
    language: "java",
    plain: 'java "$1"',
    programs: {
      "Sum.java": `import java.io.*;
class Sum implements Runnable {
  static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
  public void run() {
    try (PrintWriter out = new PrintWriter(new BufferedOutputStream(System.out))) {
      StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
      in.nextToken();
      out.println(depth((int) in.nval * 100000));
    } catch (IOException e) {}
  }
  public static void main(String[] words) { new Thread(null, new Sum(), "", 1 << 26).start(); }
}
class Fenwick { public static void main(String[] words) { System.out.println("Fenwick"); } }
class Main { public static void main(String[] words) { System.out.println("Main"); } }
class Start {}
class Method {}`,
    },
  },
  {
    language: "rust",
    plain: 'rustc -O -Awarnings "$1" -o plain && ./plain',
    programs: {
      "old_edition.rs": `use std::io::Read;
fn depth(n: usize) -> usize { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
fn main() {
  let mut async = String::new();
  std::io::stdin().read_to_string(&mut async).unwrap();
  let thread = std::thread::Builder::new().stack_size(1 << 28);
  thread.spawn(move || println!("{}", depth(async.len() * 100000))).unwrap().join().unwrap();
}`,
    },
  },
  {
    language: "go",
    plain: 'go run "$1"',
    programs: {
      "idioms.go": `package main
import ("bufio"; "fmt"; "os"; "runtime/debug")
func min(n int) int { if n == 0 { return 0 }; return min(n-1) + 1 }
func main() {
  debug.SetMaxStack(1 << 30)
  in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
  defer out.Flush()
  var len int
  fmt.Fscan(in, &len)
  done := make(chan int)
  go func() { done <- min(len * 100000) }()
  fmt.Fprintln(out, <-done)
}`,
    },
  },
  {
    language: "pascal",
    plain: 'fpc -O2 -oplain "$1" > /dev/null && ./plain',
    programs: {
      "idioms.pas": `{$mode objfpc}{$H+}
uses math, sysutils;
var n, i: longint; a: array[1..5000000] of int64; text: string;
begin
  assign(input, ''); reset(input);
  readln(n);
  for i := 1 to n do read(a[i]);
  text := IntToStr(max(a[1], a[n]));
  writeln(text, ' ', sqrt(n):0:3, ' ', seekeof);
  close(output);
  halt;
end.`,
    },
  },
  {
    language: "csharp",
    plain: 'mcs -out:plain.exe "$1" && mono plain.exe',
    programs: {
      "Idioms.cs": `using System; using System.IO; using System.Linq; using System.Threading;
namespace Contest { class Program {
  static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;
  static void Main() {
    var output = new StreamWriter(Console.OpenStandardOutput());
    var numbers = Console.In.ReadToEnd().Split((char[])null, StringSplitOptions.RemoveEmptyEntries).Select(int.Parse).ToList();
    var thread = new Thread(() => output.WriteLine($"{Depth(numbers[0] * 100000)} {Math.Sqrt(numbers.Sum()):F3}"), 1 << 27);
    thread.Start(); thread.Join(); output.Flush();
    Environment.Exit(0);
  }
} }`,
    },
  },
  {
    language: "kotlin",
    // conda's scripts look for Kotlin under this variable.
    plain: `export CONDA_PREFIX="$(dirname "$(command -v kotlinc)")/.."
      kotlinc -nowarn "$1" -d plain && kotlin -cp plain contest.IdiomsKt`,
    programs: {
      "idioms.kt": `package contest
fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
fun main() = Thread(null, {
  val numbers = System.\`in\`.bufferedReader().readText().trim().split(Regex("\\\\s+")).map(String::toInt)
  println("\${depth(numbers[0] * 100000)} " + "%.3f".format(Math.sqrt(numbers.sum().toDouble())))
}, "", 1L shl 27).start()`,
    },
  },
];
