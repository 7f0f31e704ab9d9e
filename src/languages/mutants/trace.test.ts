import { execa } from "execa";
import { expect, test } from "vitest";
import { lacks } from "../testing/bench.ts";
import { readTrace, withTrace } from "./trace.ts";

const SOURCE = `import threading
def main():
    n = int(input())
    for i in range(n):
        if i == 3:
            print("three")
threading.Thread(target=main).start()
`;

test.for([
  ["python", "python3"],
  ["pypy", "pypy3"],
])("a %s program reports its branches and steps, also from a thread", async ([language, command], { skip }) => {
  skip(lacks(language));
  const { contents } = withTrace(Buffer.from(SOURCE), language);
  const run = async (input) => {
    const { stdout, stderr } = await execa(command, ["-c", String(contents)], { input });
    return { stdout, ...readTrace(stderr) };
  };
  const [short, long] = await Promise.all(["2", "50"].map(run));
  expect([short.stdout, long.stdout]).toEqual(["", "three"]);
  expect(long.branches.length).toBeGreaterThan(short.branches.length);
  expect(long.steps).toBeGreaterThan(short.steps + 90);
});
