import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writePackage } from "../../formats/testing/packages.ts";
import { deliver } from "./deliver.ts";

const bundle = (name, content, more = {}) => ({ name, shape: "folder", files: [{ path: "a", content }], ...more });

test("where one bundle of a contest cannot be written, none is", async () => {
  const folder = writePackage({ "mine/a": "by hand" });
  await deliver([bundle("first", "old")], folder);
  const before = readdirSync(folder);
  await expect(deliver([bundle("first", "new"), bundle("mine", "new")], folder)).rejects.toThrow(
    "not as an export left it",
  );
  const tooLarge = bundle("big.zip", "new", { shape: "zip", maxZipBytes: 1 });
  await expect(deliver([bundle("first", "new"), tooLarge], folder)).rejects.toThrow("the judge accepts at most");
  expect([readdirSync(folder), readFileSync(join(folder, "first/a"), "utf8")]).toEqual([before, "old"]);

  await deliver([bundle("first", "new"), bundle("second", "new")], folder);
  expect(["first/a", "second/a"].map((path) => readFileSync(join(folder, path), "utf8"))).toEqual(["new", "new"]);
});
