import type { CheckerChoice, JuryTool, Problem } from "../../model/problem.ts";
import { sum } from "../../model/sum.ts";
import { expectOneOf } from "../expectations.ts";
import { asChecker, builtin, standardChecker, toolAt } from "../judges/checkers.ts";
import { refuse } from "../judges/settings.ts";
import { type StatedSubtask, type StatedTest, statedProblem } from "../judges/stated.ts";
import { MAX_GROUPS, MAX_TESTS } from "../limits.ts";
import type { PackageFolder } from "../package-folder.ts";
import { toProgram } from "../programs.ts";

const file = "problem.conf";
const FULL_SCORE = 100;

const AS_INTERACTOR = `// Added by ojpack: on UOJ, an interactor starts as a checker whose output file is /dev/stdin.
#include "testlib.h"
#define registerTestlibCmd registerInteraction
#line 1
`;

/** Pairs of words. KEY_N, where there is one, replaces KEY for test or subtask N. */
class Conf {
  readonly #folder: PackageFolder;
  readonly #values = new Map<string, string>();

  constructor(folder: PackageFolder) {
    this.#folder = folder;
    for (const [, key = "", value = ""] of (folder.text(file) ?? "").matchAll(/(?<!\S)(\S+)\s+(\S+)/g)) {
      this.#values.set(key, value);
    }
  }

  text(key: string, number?: number): string | undefined {
    return this.#values.get(`${key}_${number}`) ?? this.#values.get(key);
  }

  number(key: string, fallback: number, number?: number, most = Number.MAX_SAFE_INTEGER): number {
    const written = this.text(key, number);
    const value = Number(written ?? fallback);
    if (value >= 0 && value <= most) return value;
    this.#folder.error("invalid-value", `${key}: "${written}" is not a number from 0 to ${most}`, { file });
    return 0;
  }
}

export function readUoj(folder: PackageFolder): Problem | undefined {
  const conf = new Conf(folder);
  if (conf.text("use_builtin_judger") !== "on") {
    return refuse(folder, 'a problem with a judger of its own (no "use_builtin_judger on")', file);
  }
  const unsupported = ["submit_answer", "with_implementer", "token"].find((key) => (conf.text(key) ?? "off") !== "off");
  if (unsupported) return refuse(folder, `a problem with ${unsupported}`, file);
  const isInteractive = conf.text("interaction_mode") === "on";
  const checker = isInteractive ? builtin({ by: "tokens" }) : readChecker(folder, conf);
  if (!checker) return undefined;
  const extra = range(1, conf.number("n_ex_tests", 0, undefined, MAX_TESTS)).map((number) => testOf(conf, -number));
  const samples = extra.splice(0, conf.number("n_sample_tests", 0));
  if (samples.length + extra.length > 0) {
    const message = "a failed sample or extra test gives its verdict, but UOJ's penalty of 3 points is not applied";
    folder.warn("no-penalty", message, { file });
  }
  const unscored = (name: string, tests: StatedTest[]): StatedSubtask[] =>
    tests.length > 0 ? [{ name, points: 0, aggregation: "min", tests }] : [];
  const standard = folder.find("std.cpp");
  return statedProblem(folder, {
    format: "uoj",
    file,
    checker,
    interactor: isInteractive ? readInteractor(folder) : undefined,
    subtasks: [...unscored("sample", samples), ...withBonus(readSubtasks(folder, conf)), ...unscored("extra", extra)],
    limits: { timeMs: 0, memoryKiB: 0, outputBytes: conf.number("output_limit", 64) * 2 ** 20 },
    solutions: standard
      ? [{ program: toProgram(folder, standard), expectations: [expectOneOf(["AC"], "its name, std.cpp")] }]
      : [],
  });
}

function readInteractor(folder: PackageFolder): JuryTool | undefined {
  const tool = toolAt(folder, "interactor.cpp", "testlib", file);
  // Latin-1 keeps every byte. A BOM may stand only at the start.
  const source = folder
    .bytes("interactor.cpp")
    ?.toString("latin1")
    .replace(/^\xef\xbb\xbf/, "");
  if (!source?.includes("testlib.h")) return tool;
  return tool && { ...tool, program: { ...tool.program, contents: Buffer.from(AS_INTERACTOR + source, "latin1") } };
}

function readChecker(folder: PackageFolder, conf: Conf): CheckerChoice | undefined {
  const name = conf.text("use_builtin_checker");
  return name ? standardChecker(folder, name, file) : asChecker(toolAt(folder, "chk.cpp", "testlib", file));
}

/** Extra tests have negative numbers. */
function testOf(conf: Conf, number: number): StatedTest {
  const [input, answer] = ["input", "output"].map((role) => {
    const stem = `${number < 0 ? "ex_" : ""}${conf.text(`${role}_pre`) ?? role}${Math.abs(number)}`;
    return `${stem}.${conf.text(`${role}_suf`) ?? "txt"}`;
  });
  const timeMs = Math.round(conf.number("time_limit", 1, number) * 1000);
  return { input, answer, timeMs, memoryKiB: conf.number("memory_limit", 256, number) * 1024 };
}

function readSubtasks(folder: PackageFolder, conf: Conf): StatedSubtask[] {
  const testCount = conf.number("n_tests", 10, undefined, MAX_TESTS);
  const count = conf.number("n_subtasks", 0, undefined, MAX_GROUPS);
  if (count === 0) {
    const tests = range(1, testCount).map((number) => ({
      ...testOf(conf, number),
      points: conf.number("point_score", Math.floor(FULL_SCORE / testCount), number),
    }));
    return [{ name: "secret", aggregation: "sum", points: sum(tests.map(({ points }) => points)), tests }];
  }
  let end = 0;
  return range(1, count).map((number) => {
    const start = end + 1;
    end = Math.max(end, number < count ? conf.number("subtask_end", 0, number, testCount) : testCount);
    if (end < start) folder.error("no-tests", `subtask ${number} has no tests; see subtask_end_${number}`, { file });
    const type = conf.text("subtask_type", number) ?? "packed";
    if (type !== "packed" && type !== "min") refuse(folder, `a subtask of type ${type}`, file);
    const needed = dependenciesOf(conf, number).map((other) => `subtask${other}`);
    return {
      name: `subtask${number}`,
      points: conf.number("subtask_score", Math.floor(FULL_SCORE / count), number),
      tests: range(start, end).map((test) => testOf(conf, test)),
      ...(type === "min" ? { aggregation: "min", includes: needed } : { aggregation: "all", dependsOn: needed }),
    };
  });
}

function dependenciesOf(conf: Conf, subtask: number): string[] {
  const written = conf.text("subtask_dependence", subtask) ?? "0";
  if (written !== "many") return ["0", "none"].includes(written) ? [] : [written];
  const listed = range(1, subtask).map((place) => conf.text(`subtask_dependence_${subtask}_${place}`));
  return listed.flatMap((other) => (other && other !== "0" ? other : []));
}

/** UOJ gives 100 for passing all tests, also where their points add up to less, as three times 33 do. */
function withBonus(subtasks: StatedSubtask[]): StatedSubtask[] {
  const points = FULL_SCORE - sum(subtasks.map((subtask) => subtask.points));
  const includes = subtasks.map(({ name }) => name);
  return points > 1e-6 ? [...subtasks, { name: "all", points, aggregation: "all", tests: [], includes }] : subtasks;
}

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}
