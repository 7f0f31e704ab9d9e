import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { error, type StageResult } from "../../model/diagnostic.ts";
import type { StatementFile } from "../../model/problem.ts";
import { copyTestlib } from "../judges/checkers.ts";
import type { Collection, Member } from "../judges/collection.ts";
import { shortName } from "../names.ts";
import { PackageFolder, type ReadOptions } from "../package-folder.ts";
import { UniqueNames } from "../writing/naming.ts";
import { Item, readFpsItem } from "./read.ts";
import { fpsStatement } from "./read-statement.ts";
import { splitFps } from "./split.ts";

type Scratch = NonNullable<ReadOptions["scratch"]>;

/** Each problem of a contest asks for the file, which is split only once for them all. */
const splitFiles = new WeakMap<Scratch, Map<string, Promise<StageResult<Collection>>>>();

export function readFps(location: string, { scratch }: ReadOptions): Promise<StageResult<Collection>> {
  if (!scratch) throw new Error("an FPS file cannot be read without a scratch folder");
  const known = splitFiles.get(scratch) ?? new Map();
  splitFiles.set(scratch, known);
  if (!known.has(location)) known.set(location, readFpsFiles([location], scratch.folder()));
  return known.get(location);
}

/** Gives each problem a folder in `scratch`. */
export async function readFpsFiles(locations: string[], scratch: string): Promise<StageResult<Collection>> {
  const [first = ""] = locations;
  const names = new UniqueNames();
  copyTestlib(first, scratch);
  names.claim("testlib.h");
  const problems: Member[] = [];
  for (const location of locations) {
    const file = basename(location);
    const { value: items, diagnostics } = await splitFps(location, join(scratch, ".item"), file);
    if (!items) return { diagnostics };
    if (items.length === 0) return { diagnostics: [error("no-package", "the file has no <item>", { file })] };
    for (const { root: draft, elements } of items) {
      const name = names.claim(shortName(new Item(new PackageFolder(draft), elements).text("title")));
      renameSync(draft, join(scratch, name));
      problems.push({
        name,
        root: join(scratch, name),
        async read(folder) {
          const item = new Item(folder, elements);
          const problem = readFpsItem(item, file);
          return problem && { ...problem, statements: writeStatement(item) };
        },
        async extras(folder) {
          const source = new Item(folder, elements).text("source");
          return { credits: source ? { source } : undefined, warnings: [] };
        },
      });
    }
  }
  return { value: { title: parse(first).name, problems }, diagnostics: [] };
}

function writeStatement(item: Item): StatementFile[] {
  const statement = fpsStatement(item);
  if (!statement) return [];
  const { language, text, pictures } = statement;
  const path = `statement/${language}.md`;
  const location = join(item.folder.root, path);
  mkdirSync(dirname(location), { recursive: true });
  writeFileSync(location, text);
  for (const { name, content } of pictures) writeFileSync(join(dirname(location), name), content);
  return [{ kind: "statement", language, format: "markdown", path, location }];
}
