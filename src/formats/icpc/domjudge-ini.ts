import type { PackageFolder } from "../package-folder.ts";

/** A key's value in domjudge-problem.ini, without quotes or a comment. */
export function iniValue(folder: PackageFolder, key: string): string | undefined {
  const lines = folder.bytes("domjudge-problem.ini")?.toString().split("\n") ?? [];
  const value = lines.map((line) => line.split("=")).findLast(([name]) => name?.trim() === key)?.[1];
  return value?.replace(/['"]|;.*/g, "").trim();
}
