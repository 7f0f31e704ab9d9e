import type { ContestProblem } from "../../model/contest.ts";
import { Refusal } from "../../model/diagnostic.ts";

export const ARCHIVE = /\.(zip|rar|7z|tar|tgz|tar\.\w+)$/i;

/** Names are compared in this form, since people type them in other widths, letter cases and spacing. */
export function plainName(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** "sum" of "sum.cpp", and of "sum.cpp.txt". */
export function stemOf(name: string): string {
  return name.replace(/(?<=.)(\.[a-z+]\w{0,4}\+*)?\.[a-z][\w+]*~?$/i, "");
}

/** Where a word stands in a name with no Latin letter or digit beside it; -1 where it does not. */
export function findWord(name: string, word: string): number {
  const isLatin = (char = ""): boolean => /[a-z\d]/.test(char);
  for (let at = name.indexOf(word); at >= 0 && word; at = name.indexOf(word, at + 1)) {
    const [before, after] = [name[at - 1], name[at + word.length]];
    if (!(isLatin(before) && isLatin(word[0])) && !(isLatin(after) && isLatin(word.at(-1)))) return at;
  }
  return -1;
}

/** Tells which problem the name of a file or folder is about. */
export class ProblemNames {
  /** Longest first, so that "sum-hard" is not taken for "sum". */
  readonly #problems: (ContestProblem & { plain: string })[];

  constructor(problems: ContestProblem[]) {
    this.#problems = problems
      .map((one) => ({ ...one, plain: plainName(one.folder) }))
      .sort((a, b) => b.plain.length - a.plain.length);
  }

  /** The name is a problem's folder or its label, in any letter case. */
  whole(name: string): string | undefined {
    const plain = plainName(name);
    const byFolder = this.#problems.find((one) => one.plain === plain);
    return (byFolder ?? this.#problems.find(({ label }) => plainName(label) === plain))?.folder;
  }

  /** The innermost problem's folder on a file's path. */
  homeOf(parts: string[]): string | undefined {
    const folders = parts.slice(0, -1);
    return folders.map((folder) => this.whole(folder)).findLast(Boolean);
  }

  /** As `whole`; or the name holds a problem's folder as a word, as "sum (1)" does. `rest` is what else it holds. */
  partly(name: string): { problem: string; rest: string } | undefined {
    const problem = this.whole(name);
    if (problem) return { problem, rest: "" };
    const text = name.normalize("NFKC");
    for (const { folder, plain } of this.#problems) {
      const at = findWord(text.toLowerCase(), plain);
      const rest = `${text.slice(0, at)} ${text.slice(at + plain.length)}`.replace(/^[\s_.+-]+|[\s_.+-]+$/g, "");
      if (at >= 0) return { problem: folder, rest };
    }
    return undefined;
  }
}

/** Canvas puts "name_1001_5501_" in front of a file's name, and Moodle "Name_1001_assignsubmission_file_". */
const DOWNLOAD_PREFIX = /^(.+?)(?:_late)?_(\d+)_(?:\d+_|assignsubmission_[a-z]+(?:_|$))/i;

export function splitDownloadName(name: string): { person: string; id: string; rest: string } | undefined {
  const [prefix, person, id] = DOWNLOAD_PREFIX.exec(name) ?? [];
  return prefix && person && id ? { person, id, rest: name.slice(prefix.length) } : undefined;
}

/** The contestants that `--only` names. */
export function chooseByName<Item>(everyone: Item[], nameOf: (item: Item) => string, wanted: string[]): Item[] {
  const names = everyone.map((one) => plainName(nameOf(one)));
  const [present, chosen] = [new Set(names), new Set(wanted.map(plainName))];
  const missing = wanted.find((name) => !present.has(plainName(name)));
  if (missing === undefined) return everyone.filter((_, index) => chosen.has(names[index] as string));
  const examples = everyone.slice(0, 3).map(nameOf).join(", ");
  throw new Refusal(
    "no-such-contestant",
    `there is no contestant ${missing}; contestants have names such as ${examples}`,
  );
}
