import { test } from "vitest";
import { folderOf } from "./testing/ojpack.ts";
import { capped, expectRefusal, inflate } from "./testing/sizes.ts";
import { sumPackage } from "./testing/sum.ts";

test.each([
  ["problem.yaml", "build", "larger than 4 MB"],
  ["statement/en.md", "statement", "at most 1 MB of text"],
  ["solutions/reference.c", "build", "larger than the 16 MB"],
])("8 GB of %s are refused", async (path, command, cause) => {
  await expectRefusal(capped([command], inflate(sumPackage(), path)), path, cause);
});

test("deep XML is refused", async () => {
  const cwd = folderOf({ "problem.xml": "<a>".repeat(5e5) + "</a>".repeat(5e5) });
  await expectRefusal(capped(["build"], cwd), "problem.xml", "nested");
});
