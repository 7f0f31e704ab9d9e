import { statSync } from "node:fs";
import { basename } from "node:path";
import { hasErrors } from "../../model/diagnostic.ts";
import type { PlannedTest, Problem } from "../../model/problem.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { plainGroup, problemDefaults } from "../defaults.ts";
import { safeName } from "../names.ts";
import type { PackageFolder } from "../package-folder.ts";
import { commonFolder } from "../paths.ts";
import { storedText } from "../sources.ts";
import { answerOf, asTestFile, pairTests } from "../test-files.ts";
import { nameLeftBehind } from "./left-behind.ts";
import { checkOneProblem, SAMPLE } from "./one-problem.ts";

const LIMITS = { timeMs: 1000, memoryKiB: 256 * 1024 };
/** What Hydro, UOJ and others give to contestants beside the tests. */
const HANDOUT = /(^|\/)(additional_file|attachments|down|download)\//;

/** Reads a folder of one problem's inputs and answers, which their names pair up. */
export function readPlain(folder: PackageFolder): Problem | undefined {
  const all = folder
    .files(".", (name) => /^[^.]*$|\.(in|ans|out)$/i.test(name))
    .filter(({ path }) => !path.startsWith("__MACOSX/"));
  // Beside the usual names, an input.txt is more likely left over from trying a program.
  const isUsual = all.some(({ name }) => /\.in$/i.test(name));
  const data = all
    .filter(({ name }) => !isUsual || /\.(in|ans|out)$/i.test(name))
    .flatMap((file) => asTestFile(file) ?? []);
  const judged = data.filter(({ file }) => !HANDOUT.test(file.path));
  const pairs = pairTests(folder, judged.length > 0 ? judged : data);
  const files = new Set((judged.length > 0 ? judged : data).map(({ file }) => file));
  const inputs = pairs.map(({ input }) => input);
  if (inputs.length === 0) folder.error("no-tests", "the folder holds no package and no tests, such as 1.in and 1.out");
  checkOneProblem(
    folder,
    pairs.map(({ stem }) => stem),
  );
  nameLeftBehind(
    folder,
    all.filter((file) => !files.has(file)),
  );
  if (hasErrors(folder.diagnostics)) return undefined;
  const parent = commonFolder(pairs.map(({ stem }) => stem));
  const taken = new Map<string, string>();
  const tests = pairs.map((pair): PlannedTest => {
    const { input } = pair;
    const origin = { file: input.path };
    const answer = answerOf(folder, pair);
    const stem = pair.stem.slice(parent.length);
    const group = SAMPLE.test(stem) ? "sample" : "secret";
    const name = `${group}/${safeName(stem)}`;
    const other = taken.get(name.toLowerCase());
    if (other) folder.error("name-clash", `it and ${other} would both be the test ${name}; rename one`, origin);
    taken.set(name.toLowerCase(), input.path);
    return { name, group, origin, input: storedText(input), answer: answer && storedText(answer) };
  });
  const priced = inputs.find(({ name }) => /\[\d+\]/.test(name));
  if (priced) {
    const message = "the points in the tests' names are not read; set them in problem.yaml";
    folder.warn("not-imported", message, { file: priced.path });
  }
  if (pairs.flatMap(({ answers }) => answers).every(({ target }) => statSync(target).size === 0)) {
    folder.warn("empty-answers", "every answer is empty, so a program that prints nothing would pass");
  }
  const assumed = [
    folder.options.timeLimitMs ? [] : `without --time-limit, it is ${formatTime(LIMITS.timeMs)}`,
    folder.options.memoryLimitKiB ? [] : `without --memory-limit, it is ${formatSize(LIMITS.memoryKiB)}`,
  ].flat();
  if (assumed.length > 0)
    folder.warn("assumed-limits", `no limits are read from a folder of tests; ${assumed.join("; ")}`);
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
