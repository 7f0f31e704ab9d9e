import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../pages/testing/statements.ts";
import { writeWhole } from "./write-file.ts";

test("a replaced file keeps its mode, and a link to it stays a link", () => {
  const root = scratchFolder();
  writeFileSync(join(root, "real"), "old", { mode: 0o600 });
  symlinkSync("real", join(root, "link"));
  writeWhole(join(root, "link"), "new", root);
  expect(lstatSync(join(root, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(root, "real"), "utf8")).toBe("new");
  expect(statSync(join(root, "real")).mode & 0o777).toBe(0o600);
});

test("nothing is written through a link that leads out of the folder", () => {
  const outer = scratchFolder();
  const root = join(outer, "package");
  mkdirSync(root);
  writeFileSync(join(outer, "canary"), "old");
  symlinkSync("../canary", join(root, "link"));
  expect(() => writeWhole(join(root, "link"), "new", root)).toThrow("is a link that leads out of");
  writeWhole(join(root, "link"), "new");
  expect(readFileSync(join(outer, "canary"), "utf8")).toBe("old");
});
