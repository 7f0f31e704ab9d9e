import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Contest } from "../../model/contest.ts";
import { error, type StageResult } from "../../model/diagnostic.ts";
import { findWord, plainName } from "./names.ts";
import { readCsv, readXlsx } from "./sheets.ts";

const MAX_ROSTER_BYTES = 4 * 2 ** 20;
const HEADING =
  /^((full|student|contestant|team|user|last|first|login)[ _]?)?(names?|id|no\.?|number)$|^(students?|contestants?|teams?|login)$|^(学生|选手|考生)?(姓名|名字|编号|学号|考号|准考证号|用户名)$|^(学生|选手|考生)$/;
const TOTAL = /^(total|合计|总计)$/i;
/** A title and empty rows may stand above the heading. */
const ROWS_ABOVE_HEADING = 5;

/**
 * The names in the roster's first column. Chinese Excel saves CSV as GBK, so that is taken where it gives a name
 * that is among `handedIn`.
 */
export async function readRoster(
  { root, roster: file }: Contest,
  handedIn: string[],
  encoding?: string,
): Promise<StageResult<string[]>> {
  if (file === undefined) return { value: [], diagnostics: [] };
  const refuse = (message: string): StageResult<string[]> => ({
    diagnostics: [error("bad-roster", message, { file })],
  });
  const stats = statSync(join(root, file));
  if (!stats.isFile() || stats.size > MAX_ROSTER_BYTES) return refuse("the roster must be a file of at most 4 MB");
  const bytes = readFileSync(join(root, file));
  const isXlsx = /\.xlsx$/i.test(file);
  const isPlain = isXlsx || isUtf8(bytes);
  const rows = isXlsx
    ? await readXlsx(bytes)
    : readCsv(new TextDecoder(isPlain ? "utf-8" : (encoding ?? "gbk")).decode(bytes));
  if (typeof rows === "string") return refuse(rows);

  const entries = new Set(handedIn.map(plainName));
  const names = namesIn(rows, entries);
  const foreign = names.filter((name) => /[^ -~]/.test(name));
  const isMisread =
    !isPlain && !encoding && foreign.length > 0 && !foreign.some((name) => entries.has(plainName(name)));
  if (isMisread || names.some((name) => name.includes("\0"))) {
    return refuse('the roster is not UTF-8; save it as "CSV UTF-8", or name its encoding with --encoding');
  }
  return names.length > 0 ? { value: names, diagnostics: [] } : refuse("the first column of the roster names nobody");
}

/**
 * The names in the first column. If the headings show that other columns may hold names, the column that matches most
 * of the `entries` is used.
 */
function namesIn(rows: string[][], entries: Set<string>): string[] {
  const isHeading = (cell: string): boolean => HEADING.test(plainName(cell));
  const filled = rows.filter((row) => row.some(Boolean));
  const at = filled.slice(0, ROWS_ABOVE_HEADING).findIndex((row) => row.some(isHeading));
  const columns = filled[at]?.flatMap((cell, index) => (isHeading(cell) ? index : [])) ?? [0];
  const lists = columns.map((column) =>
    filled
      .slice(at + 1)
      .map((row) => row[column]?.trim() ?? "")
      .filter((cell) => /[\p{L}\p{N}]/u.test(cell) && !TOTAL.test(cell)),
  );
  const known = (names: string[]): number => names.filter((name) => entries.has(plainName(name))).length;
  return lists.reduce((best, names) => (known(names) > known(best) ? names : best));
}

/** Who is on the roster and has no folder, and who has a folder and is not on it. "2023001_张三" is 张三's folder. */
export function compareWithRoster(
  roster: string[],
  contestants: string[],
): { absent: string[]; unlisted: Set<string> } {
  const unlisted = new Map(contestants.map((name) => [name, plainName(name.slice(name.lastIndexOf("/") + 1))]));
  const holders = foldersHolding(roster.map(plainName), unlisted);
  const missingAfter = (names: string[], isOwn: (folder: string, name: string) => boolean): string[] =>
    names.filter((name) => {
      const plain = plainName(name);
      const own = [...(holders.get(plain) ?? [])].filter(([one, folder]) => unlisted.has(one) && isOwn(folder, plain));
      const [match] = own.length === 1 || own[0]?.[1] === plain ? own : [];
      return !(match && unlisted.delete(match[0]));
    });
  const notExact = missingAfter(roster, (folder, name) => folder === name);
  // 张三 is not 张三丰, so no letter may stand beside the name.
  const absent = missingAfter(
    notExact,
    (folder, name) => findWord(folder, name) >= 0 && !/\p{L}/u.test(folder.replace(name, "").replace(/[a-z]/g, "")),
  );
  // A name that stands twice, with one folder, is one contestant.
  const present = new Set(contestants.map(plainName));
  return {
    absent: [...new Set(absent)].filter((name) => !present.has(plainName(name))),
    unlisted: new Set(unlisted.keys()),
  };
}

/** For each name, the folders whose names contain it. `folders` is keyed by contestant. */
function foldersHolding(names: string[], folders: Map<string, string>): Map<string, Map<string, string>> {
  const holders = new Map(names.map((name) => [name, new Map<string, string>()]));
  for (const length of new Set(names.map((name) => name.length))) {
    for (const [contestant, folder] of folders) {
      for (let at = 0; at + length <= folder.length; at++)
        holders.get(folder.slice(at, at + length))?.set(contestant, folder);
    }
  }
  return holders;
}
