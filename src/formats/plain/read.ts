import { basename, posix } from "node:path";
import type { PlannedTest, Reading, StoredText } from "../../model/problem.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { plainGroup, problemDefaults } from "../defaults.ts";
import { naturalOrder, safeName } from "../names.ts";
import { type Entry, PackageFolder } from "../package-folder.ts";
import { answerFinder, isAnswerFile } from "../pairs.ts";

const LIMITS = { timeMs: 1000, memoryKiB: 256 * 1024 };
const SAMPLE = /(?<![a-z])(samples?|examples?)(?![a-z])|样例/i;
/** What Hydro, Luogu and HUSTOJ keep beside the tests, and without which verdicts would differ. */
const JUDGE_FILE = /^(config\.ya?ml|(check|checker|chk|spj|interactor)\.(c|cc|cpp|py|c?js))$/i;

/** Reads a folder of NAME.in files, at any depth, each with its NAME.out or NAME.ans. */
export function readPlainFolder(root: string): Reading {
  const folder = new PackageFolder(root);
  const files = folder.files(".").filter(({ path }) => !path.startsWith("__MACOSX/"));
  const inputs = naturalOrder(
    files.filter(({ name }) => /\.in$/i.test(name)),
    ({ path }) => path,
  );
  if (inputs.length === 0)
    return folder.conclude(folder.error("no-tests", "the folder holds no package and no .in files"));
  const answersOf = answerFinder(files);
  const isFlat = new Set(inputs.map(({ path }) => posix.dirname(path))).size === 1;
  const unpaired = new Set(files.filter((file) => isAnswerFile(file) && file.name !== "a.out"));
  const taken = new Map<string, string>();
  const tests = inputs.map((input): PlannedTest => {
    const origin = { file: input.path };
    const answers = answersOf(input);
    const [answer, rival] = answers;
    for (const each of answers) unpaired.delete(each);
    if (!answer) folder.error("missing-file", "there is no .out or .ans file with the same name", origin);
    if (answer && rival)
      folder.error("ambiguous-answer", `both ${answer.name} and ${rival.name} may be its answer; remove one`, origin);
    const stem = (isFlat ? input.name : input.path).slice(0, -".in".length);
    const group = SAMPLE.test(stem) ? "sample" : "secret";
    const name = `${group}/${safeName(stem)}`;
    const other = taken.get(name.toLowerCase());
    if (other) folder.error("name-clash", `it and ${other} would both be the test ${name}; rename one`, origin);
    taken.set(name.toLowerCase(), input.path);
    return { name, group, origin, input: stored(input), answer: answer && stored(answer) };
  });
  for (const { path } of unpaired)
    folder.warn("unpaired-answer", "left out, since no .in file has the same name", { file: path });
  for (const { path } of files.filter(({ name }) => JUDGE_FILE.test(name))) {
    folder.warn(
      "not-imported",
      "is left behind: only tests are read, so set the checker and any subtasks in problem.yaml",
      { file: path },
    );
  }
  folder.warn(
    "assumed-limits",
    `the folder states no limits; without --time-limit and --memory-limit they are ${formatTime(LIMITS.timeMs)} and ${formatSize(LIMITS.memoryKiB)}`,
  );
  const plan = ["sample", "secret"].flatMap((group) => tests.filter((test) => test.group === group));
  return folder.conclude({
    ...problemDefaults(),
    format: "plain",
    root: folder.root,
    names: { "": basename(folder.root) },
    limits: { ...LIMITS },
    groups: [...new Set(plan.map(({ group }) => group))].map(plainGroup),
    plan,
  });
}

function stored(file: Entry): StoredText {
  return { kind: "file", location: file.target, tidy: true };
}
