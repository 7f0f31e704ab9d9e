// Formats in which one file describes several problems. Such a problem has a name, but no folder: "bank.xml/sum".
import { error, type StageResult } from "../model/diagnostic.ts";
import type { Reading } from "../model/problem.ts";
import type { Collection } from "./judges/collection.ts";
import { PackageFolder, type ReadOptions } from "./package-folder.ts";
import { COLLECTION_READERS } from "./table.ts";

export function isCollection(location: string): boolean {
  return COLLECTION_READERS.some(({ detect }) => detect(location));
}

export async function readCollection(location: string, options: ReadOptions): Promise<StageResult<Collection>> {
  const reader = COLLECTION_READERS.find(({ detect }) => detect(location));
  const { value, diagnostics = [] } = (await reader?.read(location, options)) ?? {};
  const names = value?.problems.map(({ name }) => name) ?? [];
  const bad = names.find((name, index) => !/^[^./\\][^/\\]*$/.test(name) || names.indexOf(name) < index);
  if (bad !== undefined) {
    return { diagnostics: [error("invalid-value", `"${bad}" cannot name a problem, or it names two`)] };
  }
  if (value && names.length === 0) return { diagnostics: [error("no-package", "the contest has no problem")] };
  return { value, diagnostics };
}

/** Without a name, the first problem. */
export async function readMember(location: string, name: string | undefined, options: ReadOptions): Promise<Reading> {
  const { value, diagnostics } = await readCollection(location, options);
  if (!value) return { diagnostics };
  const member = value.problems.find((problem) => problem.name === (name ?? problem.name));
  if (!member) {
    const names = value.problems.map((problem) => problem.name).join(", ");
    return { diagnostics: [error("no-package", `the contest's problems are ${names}`)] };
  }
  const folder = new PackageFolder(member.root, options);
  return folder.conclude(await member.read(folder));
}
