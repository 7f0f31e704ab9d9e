import { describe, expect, test } from "vitest";
import { lacks, openBench, rejection } from "../testing/bench.ts";

const { submit, run, outputOf } = openBench();

/** Each reads a number. For 0 it fills the memory; otherwise it recurses that deep, and prints the depth. */
const PROGRAMS = {
  pascal: [
    ".pas",
    `var n: longint; a: array of byte;
function depth(n: longint): longint; begin if n = 0 then exit(0); depth := depth(n - 1) + 1; end;
begin read(n); if n = 0 then begin setlength(a, 900000000); fillchar(a[0], length(a), 1); end; writeln(depth(n)); end.`,
  ],
  csharp: [
    ".cs",
    `using System; using System.Linq; using System.Numerics;
class Solution {
  static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;
  static void Main() {
    int n = int.Parse(Console.ReadLine());
    if (n == 0) n = Enumerable.Range(0, 900).Select(i => Enumerable.Repeat(i, 250000).ToArray()).ToList().Count;
    Console.WriteLine(new BigInteger(Depth(n)));
  }
}`,
  ],
  kotlin: [
    ".kt",
    `fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
fun main() {
  val n = readLine()!!.trim().toInt()
  println(if (n == 0) List(900) { IntArray(250000) { it } }.size else depth(n))
}`,
  ],
};

for (const [language, [ending, source]] of Object.entries(PROGRAMS)) {
  describe.skipIf(lacks(language))(language, () => {
    test("recurses deeply, and is known to have run out of memory", async () => {
      const compiled = await submit(`-张三 (1)${ending.toUpperCase()}`, `\ufeff${source.replaceAll("\n", "\r\n")}`);
      expect(await outputOf(compiled, { input: "500000\n", memoryMb: 256 })).toBe("500000");
      expect((await run(compiled, { input: "0\n", memoryMb: 256 })).outOfMemory).toBe(true);
    });

    test("names the user's file and line in an error", async () => {
      expect(rejection(await submit(`mine${ending}`, `\n\n?${source}`))).toMatch(/mine\.\w+[(:]3\b/);
    });
  });
}
