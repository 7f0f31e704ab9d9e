import { describe, expect, test } from "vitest";
import { lacks, openBench } from "../testing/bench.ts";

const { submit, run, outputOf } = openBench();

const printing = (name: string) =>
  `class ${name} { public static void main(String[] words) { System.out.println("${name}"); } }\n`;

describe.skipIf(lacks("java"))("Java", () => {
  test.each([
    ["Main", `${printing("Helper")}public final ${printing("Main")}`],
    ["Main", `@SuppressWarnings({"all"}) class Pair {}\n${printing("Helper")}${printing("Main")}`],
    ["Sum", `class Pair { public class Inner {} }\n${printing("Sum")}${printing("Fenwick")}`],
  ])("starts %s of %j", async (name, source) => {
    expect(await outputOf(await submit("a.java", source))).toBe(name);
  });

  test("fails the run when a thread crashes, and does not count garbage", async () => {
    const source = `import java.util.*;
class Main {
  static List<Object> kept = new LinkedList<>();
  static void work(String kind) {
    if (kind.equals("array")) kept.add(new long[1 << 28]);
    while (kind.equals("list")) kept.add(new Object());
    if (kind.equals("throw")) throw new IllegalStateException("thrown");
    long length = 0;
    for (int i = 0; i < 100000; i++) length += String.format("%d %.3f", i, i / 7.0).length();
    System.out.println(length > 0);
  }
  public static void main(String[] words) {
    String kind = new Scanner(System.in).next();
    new Thread(null, () -> work(kind), "", 1 << 24).start();
  }
}`;
    const compiled = await submit("a.java", source);
    for (const input of ["array", "list"]) expect((await run(compiled, { input })).outOfMemory, input).toBe(true);
    const stderr = expect.stringContaining('Exception in thread "" java.lang.IllegalStateException: thrown');
    expect(await run(compiled, { input: "throw" })).toMatchObject({ exitCode: 1, outOfMemory: false, stderr });
    expect(await outputOf(compiled, { input: "format" })).toBe("true");
  });
});
