import { gunzipSync } from "node:zlib";
import type { CheckerChoice, Problem } from "../../model/problem.ts";
import { asChecker, builtin, toolFromSource } from "../judges/checkers.ts";
import { CENA_FILE as file, type ListedContest } from "../judges/collection.ts";
import { refuse } from "../judges/settings.ts";
import { type StatedSubtask, statedProblem } from "../judges/stated.ts";
import { MAX_CONFIG_BYTES } from "../limits.ts";
import type { PackageFolder } from "../package-folder.ts";
import { type Element, select } from "../polygon/element.ts";
import { parseXml } from "../polygon/parse-xml.ts";

const GZIP_START = "1f8b";

export function readCena(folder: PackageFolder): ListedContest | undefined {
  let bytes = folder.bytes(file);
  try {
    if (bytes?.toString("hex", 0, 2) === GZIP_START) bytes = gunzipSync(bytes, { maxOutputLength: MAX_CONFIG_BYTES });
  } catch (cause) {
    return folder.error("unreadable-file", `cannot be unpacked: ${(cause as Error).message}`, { file });
  }
  if (!bytes) return undefined;
  const { root, diagnostics } = parseXml(new TextDecoder().decode(bytes), file);
  for (const diagnostic of diagnostics) folder.report(diagnostic);
  if (!root) return undefined;
  const [contest] = select(root, "cena/contest");
  return {
    title: contest?.attributes.title ?? "",
    problems: select(contest, "problem").map((problem) => ({
      name: problem.attributes.filename ?? "",
      read: () => readProblem(folder, problem),
    })),
  };
}

function readProblem(folder: PackageFolder, problem: Element): Problem | undefined {
  const [[input, second], [output]] = [fileNames(problem, "input"), fileNames(problem, "output")];
  if (second) return refuse(folder, "a problem with several input files", file);
  if (fileNames(problem, "library").length > 0) return refuse(folder, "a problem with a library", file);
  const checker = readChecker(folder, problem, [input ?? "", output ?? ""]);
  if (!checker) return undefined;
  const subtasks = select(problem, "testcase").map((test, index): StatedSubtask => {
    const { timelimit, memorylimit, score } = test.attributes;
    const points = Number(score);
    if (!(points >= 0)) folder.error("invalid-value", `test ${index + 1} has no score`, { file });
    const [input, answer] = ["input", "output"].map((role) => `data/${fileNames(test, role)[0] ?? ""}`);
    const limits = { timeMs: Math.round(Number(timelimit) * 1000), memoryKiB: Number(memorylimit) };
    return { name: `test${index + 1}`, points, aggregation: "min", tests: [{ input, answer, ...limits }] };
  });
  const { title } = problem.attributes;
  return statedProblem(folder, { format: "cena", file, title, checker, io: { input, output }, subtasks });
}

function fileNames(element: Element, tag: string): string[] {
  return select(element, tag).flatMap(({ attributes }) => attributes.filename?.replaceAll("\\", "/") || []);
}

/** A checker opens the input and the output under the names that solutions use. */
function readChecker(folder: PackageFolder, { attributes }: Element, names: string[]): CheckerChoice | undefined {
  const { comparetype, customchecker = "" } = attributes;
  if (comparetype === "0") return builtin({ by: "exact-lines" });
  if (comparetype === "1") return builtin({ by: "line-tokens" });
  if (comparetype !== "2") return refuse(folder, `a problem with comparetype ${comparetype}`, file);
  const tool = toolFromSource(folder, `data/${customchecker}`, "cena", file);
  return asChecker(tool && { ...tool, args: names });
}
