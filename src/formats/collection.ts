import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../model/problem.ts";
import { CENA_FILE, type Collection, isLemonFile } from "./judges/collection.ts";
import type { PackageFolder } from "./package-folder.ts";

export function isCollection(root: string): boolean {
  return existsSync(join(root, "data")) && (existsSync(join(root, CENA_FILE)) || readdirSync(root).some(isLemonFile));
}

export async function readCollection(folder: PackageFolder): Promise<Collection | undefined> {
  const collection = folder.list(".", () => false).some(({ name }) => isLemonFile(name))
    ? (await import("./lemon/read.ts")).readLemon(folder)
    : (await import("./cena/read.ts")).readCena(folder);
  const names = collection?.problems.map(({ name }) => name) ?? [];
  const bad = names.find((name, index) => !/^[^./\\][^/\\]*$/.test(name) || names.indexOf(name) < index);
  if (bad !== undefined) return folder.error("invalid-value", `"${bad}" cannot name a problem, or it names two`);
  return collection && names.length === 0 ? folder.error("no-package", "the contest has no problem") : collection;
}

export async function readMember(folder: PackageFolder, name: string): Promise<Problem | undefined> {
  const problems = (await readCollection(folder))?.problems;
  const member = problems?.find((problem) => problem.name === name);
  if (member || !problems) return member?.read();
  return folder.error("no-package", `the contest's problems are ${problems.map((each) => each.name).join(", ")}`);
}
