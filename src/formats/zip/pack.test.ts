import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writePackage } from "../testing/packages.ts";
import { packZip } from "./pack.ts";
import { unpackZip } from "./unpack.ts";

const LARGE = "1234567\n".repeat(20_000);

test("files of every size come back whole, and packing again gives the same bytes", async () => {
  const scratch = writePackage({ large: LARGE });
  const texts = Array.from({ length: 300 }, (_, index) => (index % 100 === 70 ? LARGE : `${index}\n`.repeat(index)));
  const files = texts.map((text, index) => ({
    path: `${index % 3}/${index}`,
    content: text === LARGE ? { location: join(scratch, "large") } : text,
    executable: index === 1,
  }));
  for (const name of ["a.zip", "b.zip"]) await packZip(files, join(scratch, name), true);
  expect(readFileSync(join(scratch, "a.zip")).equals(readFileSync(join(scratch, "b.zip")))).toBe(true);
  const { root } = await unpackZip(join(scratch, "a.zip"), join(scratch, "out"));
  expect(readdirSync(root, { recursive: true })).toHaveLength(303);
  expect(files.map(({ path }) => readFileSync(join(root, path), "utf8"))).toEqual(texts);
  expect(files.filter(({ path }) => statSync(join(root, path)).mode & 0o100)).toEqual([files[1]]);
});

test("a file that cannot be read fails the packing", async () => {
  const scratch = writePackage({});
  const missing = { location: join(scratch, "missing") };
  await expect(packZip([{ path: "a", content: missing }], join(scratch, "a.zip"))).rejects.toThrow("ENOENT");
  async function* broken() {
    yield "start";
    throw new Error("no more");
  }
  const files = [broken, broken].map((content, index) => ({ path: `${index}`, content }));
  await expect(packZip(files, join(scratch, "b.zip"))).rejects.toThrow("no more");
});
