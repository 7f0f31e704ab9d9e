import { statSync } from "node:fs";
import { basename } from "node:path";
import { hasErrors } from "../../model/diagnostic.ts";
import type { PlannedTest, Problem } from "../../model/problem.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { plainGroup, problemDefaults } from "../defaults.ts";
import { naturalOrder, safeName } from "../names.ts";
import type { PackageFolder } from "../package-folder.ts";
import { answerFinder, isAnswerFile } from "../pairs.ts";
import { commonFolder } from "../paths.ts";
import { storedText } from "../sources.ts";
import { nameLeftBehind } from "./left-behind.ts";
import { checkOneProblem, SAMPLE } from "./one-problem.ts";

const LIMITS = { timeMs: 1000, memoryKiB: 256 * 1024 };
const INPUT = /\.in$/i;
/** What Hydro, UOJ and others give to contestants beside the tests. */
const HANDOUT = /(^|\/)(additional_file|attachments|down|download)\//;

/** Reads a folder of one problem's NAME.in files, each with its NAME.out or NAME.ans. */
export function readPlain(folder: PackageFolder): Problem | undefined {
  const all = folder
    .files(".", (name) => /^[^.]*$|\.(in|ans|out)$/i.test(name))
    .filter(({ path }) => !path.startsWith("__MACOSX/"));
  const data = all.filter((file) => INPUT.test(file.name) || isAnswerFile(file));
  const judged = data.filter(({ path }) => !HANDOUT.test(path));
  const files = new Set(judged.length > 0 ? judged : data);
  const inputs = naturalOrder(
    [...files].filter(({ name }) => INPUT.test(name)),
    ({ path }) => path,
  );
  if (inputs.length === 0) folder.error("no-tests", "the folder holds no package and no .in files");
  checkOneProblem(folder, inputs);
  nameLeftBehind(
    folder,
    all.filter((file) => !files.has(file)),
  );
  if (hasErrors(folder.diagnostics)) return undefined;
  const answersOf = answerFinder([...files]);
  const parent = commonFolder(inputs.map(({ path }) => path));
  const unpaired = new Set([...files].filter((file) => isAnswerFile(file) && file.name !== "a.out"));
  const taken = new Map<string, string>();
  const tests = inputs.map((input): PlannedTest => {
    const origin = { file: input.path };
    const answers = answersOf(input);
    const [answer, rival] = answers;
    for (const each of answers) unpaired.delete(each);
    if (!answer) folder.error("missing-file", "there is no .out or .ans file with the same name", origin);
    if (answer && rival)
      folder.error("ambiguous-answer", `both ${answer.name} and ${rival.name} may be its answer; remove one`, origin);
    const stem = input.path.slice(parent.length, -".in".length);
    const group = SAMPLE.test(stem) ? "sample" : "secret";
    const name = `${group}/${safeName(stem)}`;
    const other = taken.get(name.toLowerCase());
    if (other) folder.error("name-clash", `it and ${other} would both be the test ${name}; rename one`, origin);
    taken.set(name.toLowerCase(), input.path);
    return { name, group, origin, input: storedText(input), answer: answer && storedText(answer) };
  });
  for (const { path } of unpaired)
    folder.warn("unpaired-answer", "left out, since no .in file has the same name", { file: path });
  const priced = inputs.find(({ name }) => /\[\d+\]/.test(name));
  if (priced) {
    const message = "the points in the tests' names are not read; set them in problem.yaml";
    folder.warn("not-imported", message, { file: priced.path });
  }
  if (inputs.flatMap(answersOf).every(({ target }) => statSync(target).size === 0)) {
    folder.warn("empty-answers", "every answer is empty, so a program that prints nothing would pass");
  }
  folder.warn(
    "assumed-limits",
    `no limits are read from a folder of tests; without --time-limit and --memory-limit they are ${formatTime(LIMITS.timeMs)} and ${formatSize(LIMITS.memoryKiB)}`,
  );
  const plan = ["sample", "secret"].flatMap((group) => tests.filter((test) => test.group === group));
  return {
    ...problemDefaults(),
    format: "plain",
    root: folder.root,
    names: { "": basename(folder.root) },
    limits: { ...LIMITS },
    groups: [...new Set(plan.map(({ group }) => group))].map(plainGroup),
    plan,
  };
}
