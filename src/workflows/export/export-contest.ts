import { basename, join, relative } from "node:path";
import { writeDomjudgeContest } from "../../formats/domjudge/contest.ts";
import { readPackage } from "../../formats/read.ts";
import { wholeProblem } from "../../formats/writing/subtasks.ts";
import type { Contest, ContestProblem } from "../../model/contest.ts";
import { hasErrors, warning } from "../../model/diagnostic.ts";
import type { ExportResult, Outcome } from "../../model/documents.ts";
import type { ExportOptions } from "../../model/options.ts";
import type { PackedProblem } from "../../model/packed.ts";
import { titleOf } from "../../model/problem.ts";
import type { Call } from "../engine.ts";
import { eachProblem } from "../open-contest.ts";
import { readingIn, withPackage } from "../open-package.ts";
import { OutFolder } from "../out-folder.ts";
import { buildBundle } from "./bundle.ts";
import { deliver } from "./deliver.ts";

/** Writes every problem into one folder, or none of them. */
export async function exportContest(
  call: Call,
  contest: Contest,
  given: ExportOptions,
): Promise<Outcome & Partial<ExportResult>> {
  const options = { ...given, passFail: given.passFail || contest.rules === "icpc" };
  const readings = await Promise.all(
    contest.problems.map(({ folder }) =>
      readPackage(join(contest.root, folder), { ...options, ...readingIn(call.services) }),
    ),
  );
  const read = readings.flatMap(({ problem }) => problem ?? []);
  const isScored =
    !options.passFail && (contest.rules !== undefined || read.some(({ scoring }) => scoring.kind !== "pass-fail"));
  const ids = idsOf(contest.problems);
  const { problems, ...outcome } = await eachProblem(call, contest, (root, { folder, label }) =>
    withPackage(call, root, options, (opened) =>
      buildBundle(opened, options, (packed) => ({
        ...(isScored ? withPoints(packed) : packed),
        shortName: ids.get(folder) as string,
        label,
      })),
    ),
  );
  const [first] = read;
  if (!first || hasErrors(outcome.diagnostics)) {
    const passed = problems.find(({ value }) => value);
    if (!passed) return outcome;
    const path = relative(".", join(contest.root, passed.folder));
    const advice = `no problem was exported. To export one that passed, name it: -C ${path}`;
    return { ...outcome, diagnostics: [...outcome.diagnostics, warning("nothing-exported", advice)] };
  }
  const bundles = problems.flatMap(({ value }) => value ?? []);
  if (options.format === "domjudge") {
    const listed = problems.map(({ folder, label }, index) => ({
      id: ids.get(folder) as string,
      label,
      name: titleOf(read[index] ?? first),
    }));
    const name = Object.values(contest.names)[0] ?? "";
    bundles.unshift(
      writeDomjudgeContest({ id: plainId(basename(contest.root)) || "contest", name, isScored, problems: listed }),
    );
  }
  const { policy } = read.find(({ policy }) => policy.writable) ?? first;
  const path = join(new OutFolder({ root: contest.root, policy }, options).path, options.format);
  await deliver(bundles, path);
  return { ...outcome, path, steps: [...new Set(bundles.flatMap(({ steps }) => steps))] };
}

/** As in the ranking, a problem without points is worth 100 among scored ones. */
function withPoints(packed: PackedProblem): PackedProblem {
  if (packed.subtasks.length > 0) return packed;
  const whole = wholeProblem(packed);
  const solutions = packed.solutions.map(({ judgement, ...solution }) => ({
    ...solution,
    judgement: judgement && { ...judgement, score: judgement.verdict === "AC" ? whole.points : 0 },
  }));
  return { ...packed, subtasks: [whole], solutions };
}

/**
 * Each problem's id, by its folder. Judges allow few characters in an id. An id that would be empty or not unique
 * becomes "problemN".
 */
function idsOf(problems: ContestProblem[]): Map<string, string> {
  const plain = problems.map(({ folder }) => plainId(folder));
  const isUsable = (id: string): boolean => id !== "" && plain.indexOf(id) === plain.lastIndexOf(id);
  return new Map(
    problems.map(({ folder }, index) => [folder, isUsable(plainId(folder)) ? plainId(folder) : `problem${index + 1}`]),
  );
}

function plainId(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, 40);
}
