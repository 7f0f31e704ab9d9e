import { posix } from "node:path";
import { sum } from "../../model/sum.ts";
import { refuse } from "../judges/settings.ts";
import type { StatedSubtask } from "../judges/stated.ts";
import type { PackageFolder } from "../package-folder.ts";
import { answerOf, testsIn } from "../test-files.ts";
import type { HydroConfig, HydroSubtask } from "./read-config.ts";

const DEFAULTS = { timeMs: 1000, memoryKiB: 256 * 1024 };

export function readSubtasks(folder: PackageFolder, config: HydroConfig, file: string): StatedSubtask[] {
  const data = posix.dirname(file);
  const listed: HydroSubtask[] = config.cases?.length
    ? [{ type: "sum", cases: config.cases }]
    : (config.subtasks ?? []);
  const found = listed.some(({ cases }) => cases?.length) ? listed : subtasksByNames(folder, data, listed);
  const subtasks = found.toSorted((a, b) => (a.id ?? Number.NaN) - (b.id ?? Number.NaN) || 0);
  const scores = fillScores(100, subtasks);
  const inData = (name: string | undefined): string | undefined =>
    name && name !== "/dev/null" ? `${data}/${name}` : undefined;
  return subtasks.map((subtask, index) => {
    const { id = index + 1, type = "min", cases = [] } = subtask;
    const score = scores[index] ?? 0;
    if (type === "max" && cases.length > 1) refuse(folder, "a subtask that takes its best test (type: max)", file);
    if (cases.length === 0) folder.error("no-tests", `subtask ${id} has no tests`, { file });
    const worths = type === "sum" ? fillScores(score, cases) : cases.map((each) => each.score || score);
    return {
      name: `subtask${id}`,
      points: type === "sum" ? sum(worths) : worths.reduce((a, b) => Math.min(a, b), score),
      aggregation: type === "sum" ? "sum" : "min",
      dependsOn: subtask.if?.map((other) => `subtask${other}`),
      tests: cases.map(({ input, output, time, memory }, place) => ({
        input: inData(input),
        answer: inData(output),
        timeMs: time || subtask.time || config.time || DEFAULTS.timeMs,
        memoryKiB: memory || subtask.memory || config.memory || DEFAULTS.memoryKiB,
        points: worths[place],
      })),
    };
  });
}

/**
 * Items with no score share the remaining points as whole numbers. The last items get one more, to use up the
 * remainder.
 */
function fillScores(total: number, items: { score?: number }[]): number[] {
  const rest = Math.max(0, total - sum(items.map(({ score }) => score)));
  const count = items.filter(({ score }) => !score).length;
  let place = 0;
  return items.map(({ score }) => score || Math.floor(rest / count) + Number(place++ >= count - (rest % count)));
}

/** As Hydro finds tests that no list names: 2-1.in belongs to subtask 2, and other numbered tests add up. */
function subtasksByNames(folder: PackageFolder, data: string, listed: HydroSubtask[]): HydroSubtask[] {
  const byId = new Map<number | undefined, HydroSubtask>(listed.map((each) => [each.id, { ...each, cases: [] }]));
  byId.delete(undefined);
  for (const pair of testsIn(folder, data)) {
    const stem = posix.basename(pair.stem);
    if (pair.answers.length === 0 || !/\d$|^\d+[-_]/.test(stem)) {
      folder.warn("skipped-test", "left out, since Hydro takes only a numbered input with an answer", {
        file: pair.input.path,
      });
      continue;
    }
    const number = /(?<!\d)(\d+)[-_]\d+$/.exec(stem)?.[1];
    const id = Number(number ?? 1);
    const subtask = byId.get(id) ?? { id, type: number ? "min" : "sum", cases: [] };
    const [input, output] = [pair.input, answerOf(folder, pair)].map((file) => posix.relative(data, file?.path ?? ""));
    subtask.cases?.push({ input, output });
    byId.set(id, subtask);
  }
  return [...byId.values()];
}
