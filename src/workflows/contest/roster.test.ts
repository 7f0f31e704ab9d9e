import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkContest } from "../../formats/contest/schema.ts";
import { readRoster } from "./roster.ts";

function read(content) {
  const root = mkdtempSync(join(tmpdir(), "roster-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, "roster.csv"), content);
  return readRoster({ root, roster: "roster.csv" }, ["张三"]);
}

test.each([
  "张三\nAnn",
  "\ufeffClass 3\r\n\r\nName;Room\r\n 张三 ;1\r\nAnn;2\r\nTotal;2\r\n",
  "room,name\n1,张三\n2,Ann\n",
  "编号\t姓名\n1\t张三\n2\tAnn\n",
  Buffer.from("d0d5c3fb0ad5c5c8fd0a416e6e", "hex"),
])("a roster saved as %j", async (content) => {
  expect((await read(content)).value).toEqual(["张三", "Ann"]);
});

test("a roster in an unknown encoding, or with nobody on it, is refused", async () => {
  expect((await read(Buffer.from("José\n", "latin1"))).diagnostics[0].message).toContain("--encoding");
  expect((await read("name\n")).diagnostics[0].message).toContain("names nobody");
});

test("rules that are left empty are a fault, since they decide the marks", () => {
  expect(checkContest("name: x\nrules:", "").diagnostics).toMatchObject([
    { line: 2, message: expect.stringContaining("rules is empty") },
  ]);
});
