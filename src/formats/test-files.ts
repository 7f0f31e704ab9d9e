// Tests whose input and answer are paired only by their file names.
import { naturalOrder } from "./names.ts";
import type { Entry, PackageFolder } from "./package-folder.ts";

export interface TestFile {
  file: Entry;
  isInput: boolean;
  /** Its path without the parts that say input or answer. A test's two files agree in this. */
  stem: string;
}

export interface TestPair {
  stem: string;
  input: Entry;
  /** One, unless something is wrong. */
  answers: Entry[];
}

const ROLE = "(?<role>in|inputs?|out|outputs?|ans|answers?)";
const ROLE_FOLDER = new RegExp(`(?<=^|/)${ROLE}/(?=[^/]*$)`, "i");
const NAMINGS = [
  // 1.in, 1.out.txt
  /^(?<stem>.+)\.(?<role>in|out|ans)(?:\.txt)?$/i,
  // a.in1, a.ou1, A.I1
  /^(?<stem>.+)\.(?<role>in?|ou?|out|ans)(?<number>\d+)$/i,
  // input1.txt, sum_output_1.txt
  new RegExp(`^(?<stem>|.*[^a-z])${ROLE}(?<number>[ _.-]?\\d[\\w-]*)(?:\\.txt)?$`, "i"),
  // 1.input.txt, sample_output.txt, input.txt
  new RegExp(`^(?:(?<stem>.*)[ _.-])?${ROLE}\\.txt$`, "i"),
];

/** Undefined where neither its name nor its folder says that it is a test's file. */
export function asTestFile(file: Entry): TestFile | undefined {
  const folderRole = ROLE_FOLDER.exec(file.path)?.groups?.role;
  const named = NAMINGS.map((naming) => naming.exec(file.name)?.groups).find(Boolean);
  const role = named?.role ?? (/^[^.]*(\.(txt|dat))?$/i.test(file.name) ? folderRole : undefined);
  if (!role || file.isFolder) return undefined;
  const parent = file.path.slice(0, -file.name.length).replace(ROLE_FOLDER, "");
  const name = named ? (named.stem ?? "") + (named.number ?? "") : file.name.replace(/\..*/, "");
  // In 1/input.txt, the folder is the test.
  const stem = (parent + name).replace(/(?<=\d)\/$/, "");
  return { file, isInput: /^i/i.test(role), stem };
}

/** In natural order. Letter case counts only where it tells two answers apart. */
export function pairTests(folder: PackageFolder, files: TestFile[]): TestPair[] {
  const answers = new Map<string, TestFile[]>();
  for (const answer of files.filter(({ isInput }) => !isInput)) {
    const key = keyOf(answer.stem);
    answers.set(key, [...(answers.get(key) ?? []), answer]);
  }
  const inputs = files.filter(({ isInput }) => isInput);
  const pairs = naturalOrder(inputs, ({ stem }) => stem).map(({ file: input, stem }) => {
    const alike = answers.get(keyOf(stem)) ?? [];
    const exact = alike.filter((answer) => answer.stem === stem);
    return { stem, input, answers: (exact.length > 0 ? exact : alike).map(({ file }) => file) };
  });
  const paired = new Set(pairs.flatMap((pair) => pair.answers));
  for (const { file } of [...answers.values()].flat()) {
    if (paired.has(file) || file.name === "a.out") continue;
    folder.warn("unpaired-answer", "left out, since no input has the same name", { file: file.path });
  }
  return pairs;
}

/** input1.in goes with output1.out. */
function keyOf(stem: string): string {
  return stem.toLowerCase().replaceAll("output", "input");
}

/** The pair's one answer. None, or several, is an error. */
export function answerOf(folder: PackageFolder, { input, answers: [answer, rival] }: TestPair): Entry | undefined {
  const origin = { file: input.path };
  if (!answer) folder.error("missing-file", "there is no .out or .ans file with the same name", origin);
  if (answer && rival)
    folder.error("ambiguous-answer", `both ${answer.name} and ${rival.name} may be its answer; remove one`, origin);
  return answer;
}

/** The tests that lie in a folder, or in its input/ and output/. */
export function testsIn(folder: PackageFolder, path: string): TestPair[] {
  const entries = folder
    .list(path)
    .flatMap((entry) => (entry.isFolder && ROLE_FOLDER.test(`${entry.name}/`) ? folder.list(entry.path) : entry));
  return pairTests(
    folder,
    entries.flatMap((entry) => asTestFile(entry) ?? []),
  );
}
