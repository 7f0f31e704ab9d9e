import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Cache } from "./cache.ts";
import { digest, digestFile } from "./digest.ts";
import { Steps } from "./steps.ts";
import { empty, sweep } from "./sweep.ts";
import { Table } from "./table.ts";
import { temporaryFolder } from "./testing/temporary.ts";

const SEEDED = { seed: 20270101, numRuns: 200 };
const batches = fc.array(
  fc.array(fc.tuple(fc.constantFrom("a", "b", "__proto__", "键\n"), fc.string({ unit: "binary" })), { maxLength: 60 }),
);

function saveBatches(location, saved) {
  for (const batch of saved) {
    const table = new Table(location);
    for (const [key, value] of batch) table.set(key, value);
    table.save();
  }
}

test("a table gives back the last value saved for each key, through compaction too", () => {
  const folder = temporaryFolder();
  let count = 0;
  fc.assert(
    fc.property(batches, (saved) => {
      const location = join(folder, `${count++}`);
      saveBatches(location, saved);
      for (const [key, value] of new Map(saved.flat())) expect(new Table(location).get(key)).toBe(value);
    }),
    SEEDED,
  );
});

test("a damaged or torn table never gives a value that was not saved, and takes new ones", () => {
  const folder = temporaryFolder();
  let count = 0;
  fc.assert(
    fc.property(batches, fc.nat(), fc.nat(255), fc.boolean(), (saved, place, byte, torn) => {
      const location = join(folder, `${count++}`);
      saveBatches(location, [[["a", "first"]], ...saved]);
      const bytes = readFileSync(location);
      bytes[place % bytes.length] = byte;
      writeFileSync(location, torn ? bytes.subarray(0, place % bytes.length) : bytes);
      const everSaved = saved.flat().flatMap(([key, value]) => (key === "a" ? [value] : []));
      expect([undefined, "first", ...everSaved]).toContain(new Table(location).get("a"));
      saveBatches(location, [[["b", "later"]]]);
      expect(new Table(location).get("b")).toBe("later");
    }),
    SEEDED,
  );
});

test("an edit that keeps a file's size and modification time changes its hash", async () => {
  const root = temporaryFolder();
  const file = join(root, "source");
  writeFileSync(file, "one");
  await sleep(50);
  const first = new Cache(root);
  expect(first.files.find(file).hash).toBe(digest("one"));
  first.close();
  const { atime, mtime } = statSync(file);
  writeFileSync(file, "two");
  utimesSync(file, atime, mtime);
  expect(new Cache(root).files.find(file).hash).toBe(digest("two"));
});

test("a damaged blob or folder counts as missing, and can be stored again", async () => {
  const root = temporaryFolder();
  const store = (cache) => {
    const draft = cache.scratch.folder();
    writeFileSync(join(draft, "program"), "code");
    return { blob: cache.blobs.put("data"), folder: cache.folders.adopt(draft) };
  };
  const first = new Cache(root);
  const { blob, folder } = store(first);
  first.close();
  await sleep(50);
  writeFileSync(blob.location, "dada");
  writeFileSync(join(folder.location, "program"), "coda");
  const second = new Cache(root);
  expect([second.blobs.find(blob.hash), second.folders.find(folder.stored)]).toEqual([undefined, undefined]);
  store(second);
  expect([blob.location, join(folder.location, "program")].map((file) => readFileSync(file, "utf8"))).toEqual([
    "data",
    "code",
  ]);
});

test("a file is stored under its own hash, however nearly it equals the likely blob", () => {
  const { blobs, scratch } = new Cache(temporaryFolder());
  const size = fc.constantFrom(0, 1, 2 ** 17 - 1, 2 ** 17, 2 ** 18, 2 ** 18 + 1);
  fc.assert(
    fc.property(size, size, fc.option(fc.nat()), (likelySize, ownSize, fromEnd) => {
      const likely = blobs.put(Buffer.alloc(likelySize, "abc"));
      const bytes = Buffer.alloc(ownSize, "abc");
      if (fromEnd !== null) bytes[ownSize - 1 - (fromEnd % ownSize)] = 0;
      const draft = scratch.path();
      writeFileSync(draft, bytes);
      const { hash, location } = blobs.adopt(draft, likely.hash);
      expect([hash, digest(readFileSync(location)), existsSync(draft)]).toEqual([digest(bytes), digest(bytes), false]);
    }),
    SEEDED,
  );
});

test("a file's hash is that of its bytes, at any size", () => {
  const file = join(temporaryFolder(), "data");
  for (const size of [0, 1, 2 ** 18 - 1, 2 ** 18, 2 ** 18 + 1, 2 ** 19]) {
    const bytes = Buffer.alloc(size, "abcde");
    writeFileSync(file, bytes);
    expect(digestFile(file)).toEqual({ hash: digest(bytes), size });
  }
});

test("equal steps run once, and a transient result does not outlive the command", async () => {
  const table = new Cache(temporaryFolder()).table(["steps"]);
  let runs = 0;
  const ask = async (steps, key) => (await steps.get(key, async () => ({ run: ++runs, transient: key === "b" }))).run;
  const [first, second] = [new Steps(table), new Steps(table)];
  expect(await Promise.all([ask(first, "a"), ask(first, "a"), ask(first, "b")])).toEqual([1, 1, 2]);
  expect([await ask(first, "b"), await ask(second, "a"), await ask(second, "b")]).toEqual([2, 1, 3]);
});

test("a sweep drops the least recently used beyond the size, and what a killed build left", () => {
  const root = temporaryFolder();
  const cache = new Cache(root);
  const [old, recent] = ["a", "b"].map((letter) => cache.blobs.put(letter.repeat(100_000)));
  cache.close();
  const abandoned = join(root, "ojpack-scratch/99999999-gone");
  mkdirSync(abandoned);
  for (const location of [old.location, abandoned]) utimesSync(location, 1, 1);
  sweep(root, 150_000);
  expect([old.location, recent.location, abandoned].map(existsSync)).toEqual([false, true, false]);
});

test("emptying the cache spares what else lies in its folder", () => {
  const root = temporaryFolder();
  writeFileSync(join(root, "thesis.tex"), "mine");
  new Cache(root).blobs.put("data");
  empty(root);
  expect(readdirSync(root)).toEqual(["thesis.tex"]);
});
