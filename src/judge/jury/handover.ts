import { copyFileSync, lstatSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Blobs } from "../../cache/blobs.ts";
import { NEW_COPY } from "../../cache/copy.ts";
import type { Content } from "../../model/judgement.ts";
import type { Handover, Ruling } from "../classify.ts";
import type { Pass } from "../test.ts";

/** In the folder of a checker or interactor, under ICPC's convention. */
const NEXT_INPUT = "nextpass.in";

/** Adds to a ruling the next pass's input, where the program wrote one, and the other files of its folder. */
export function handOverFolder(blobs: Blobs, ruling: Ruling, folder: string): Ruling {
  if (ruling.verdict === "JE" || !isFile(join(folder, NEXT_INPUT))) return ruling;
  if (ruling.verdict !== "AC") return { verdict: "JE", message: `rejected the output, but wrote ${NEXT_INPUT}` };
  const stored = filesUnder(folder).map((name) => [name, blobs.put(readFileSync(join(folder, name))).hash]);
  const { [NEXT_INPUT]: input, ...files } = Object.fromEntries(stored);
  return { verdict: "AC", next: { input, files } };
}

/** For a convention with no folder. Points that are given before the last pass would be lost. */
export function handOverInput(ruling: Ruling, input: Content): Ruling {
  if (ruling.fraction || ruling.points) return { verdict: "JE", message: "gave points before the last pass" };
  return ruling.verdict === "AC" && ruling.points !== 0 ? { verdict: "AC", next: { input: input.hash } } : ruling;
}

/** Undefined where the cache has lost a file of it. */
export function openPass(blobs: Blobs, { input, files = {} }: Handover, number: number): Pass | undefined {
  const found = Object.entries(files).map(([name, hash]) => [name, blobs.find(hash)] as const);
  const content = blobs.find(input);
  if (!content || found.some(([, file]) => !file)) return undefined;
  return { number, input: content, files: Object.fromEntries(found) as Pass["files"] };
}

/** Whether the cache still has every file that a remembered ruling hands over. */
export function isIntact(blobs: Blobs, ruling: Ruling | undefined): boolean {
  return !ruling?.next || openPass(blobs, ruling.next, 0) !== undefined;
}

/** Gives a checker or interactor the files that it left in the last pass. */
export function restoreFiles(pass: Pass | undefined, folder: string): void {
  for (const [name, { location }] of Object.entries(pass?.files ?? {})) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    copyFileSync(location, join(folder, name), NEW_COPY);
  }
}

/** For a cache key. */
export function keyOfPass(pass: Pass | undefined): unknown[] {
  if (!pass) return [];
  return [pass.number, pass.input.hash, Object.entries(pass.files).map(([name, { hash }]) => [name, hash])];
}

/** Links are not followed: through a link, ojpack would read a file that the program may not read. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesUnder(join(folder, entry.name)).map((name) => join(entry.name, name));
    return entry.isFile() ? [entry.name] : [];
  });
}

function isFile(location: string): boolean {
  return lstatSync(location, { throwIfNoEntry: false })?.isFile() ?? false;
}
