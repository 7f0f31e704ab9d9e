import { statSync } from "node:fs";
import { extname, join } from "node:path";
import { isSource } from "../../model/file-kinds.ts";
import type { JuryTool, Problem, Solution } from "../../model/problem.ts";
import { sum } from "../../model/sum.ts";
import { expectOneOf } from "../expectations.ts";
import { asChecker, builtin, toolAt } from "../judges/checkers.ts";
import { refuse } from "../judges/settings.ts";
import { type StatedSubtask, type StatedTest, statedProblem } from "../judges/stated.ts";
import type { PackageFolder } from "../package-folder.ts";
import type { FpsElement } from "./split.ts";

const MARKS = /\[(\d+)\]/;
/** HUSTOJ's marks for a test whose name states none. */
const USUAL_MARKS = 10;
const FULL_SCORE = 100;

/** An <item>, as `splitFps` left it. */
export class Item {
  constructor(
    readonly folder: PackageFolder,
    readonly elements: FpsElement[],
  ) {}

  all(tag: string): FpsElement[] {
    return this.elements.filter((element) => element.tag === tag);
  }

  /** The first such element, unless it is blank. */
  filled(tag: string): FpsElement | undefined {
    return this.all(tag).find(({ file }) => this.folder.peek(file).trim());
  }

  text(tag: string): string {
    return this.folder.peek(this.filled(tag)?.file ?? "").trim();
  }
}

/** `file` names the XML file in messages. */
export function readFpsItem(item: Item, file: string): Problem | undefined {
  const { folder } = item;
  const toolOf = (tag: string, convention: JuryTool["convention"]): JuryTool | undefined => {
    const element = item.filled(tag);
    if (!element) return undefined;
    const { language } = element.attributes;
    if (language && !extname(element.file)) return refuse(folder, `a <${tag}> in the language ${language}`, file);
    const tool = toolAt(folder, element.file, convention, file);
    return tool && !language ? { ...tool, program: { ...tool.program, language: "cpp" } } : tool;
  };
  const completed = completedLanguages(item);
  for (const language of completed) {
    const what = `code that joins every solution in ${language} (<prepend> or <append>)`;
    if (/^c(\+\+)?$/i.test(language)) refuse(folder, what, file);
    else folder.warn("not-imported", `${what} is left behind, so those must be whole programs`, { file });
  }
  const interactor = toolOf("interactor", "testlib");
  const checker = interactor ? undefined : (toolOf("tpj", "testlib") ?? toolOf("spj", "hustoj"));
  return statedProblem(folder, {
    format: "fps",
    file,
    title: item.text("title"),
    checker: asChecker(checker) ?? builtin({ by: "lines" }),
    interactor,
    subtasks: subtasksOf(readTests(item, file)),
    solutions: readSolutions(item, completed, file),
  });
}

function completedLanguages(item: Item): string[] {
  const parts = [...item.all("prepend"), ...item.all("append")].filter(({ file }) => item.folder.peek(file).trim());
  return [...new Set(parts.map(({ attributes }) => attributes.language ?? "C++"))];
}

type NamedTest = StatedTest & { name: string };

/** As on HUSTOJ, the sample is a test too, and a later file replaces an earlier one of the same name. */
function readTests(item: Item, file: string): NamedTest[] {
  const limit = (tag: string, units: Record<string, number>, usual: string): number =>
    Number(item.text(tag) || Number.NaN) *
    (units[item.filled(tag)?.attributes.unit?.toLowerCase() ?? usual] ?? Number.NaN);
  const timeMs = Math.round(limit("time_limit", { s: 1000, ms: 1 }, "s"));
  const memoryKiB = limit("memory_limit", { mb: 1024, kb: 1 }, "mb");
  const filesOf = (role: string): Map<string, string> => {
    const [sample] = item.all(`sample_${role}`).filter(({ file }) => statSync(join(item.folder.root, file)).size > 0);
    const files = new Map(sample ? [["sample", sample.file]] : []);
    for (const [index, { attributes, file }] of item.all(`test_${role}`).entries()) {
      files.set(attributes.name || `test${index}`, file);
    }
    return files;
  };
  const [inputs, answers] = [filesOf("input"), filesOf("output")];
  // A problem with no input has only its sample's output.
  const names = [...(inputs.size > 0 ? inputs : answers).keys()].filter(
    (name) => name !== "sample" || answers.has(name),
  );
  const hasJury = ["spj", "tpj", "interactor"].some((tag) => item.filled(tag));
  return names.map((name) => {
    if (!answers.has(name) && !hasJury) {
      item.folder.error("missing-file", `the test ${name} has no <test_output>`, { file });
    }
    return { name, input: inputs.get(name), answer: answers.get(name), timeMs, memoryKiB };
  });
}

/** Tests whose names agree up to the first dot pass or fail together, and [N] in a name is that test's marks. */
function subtasksOf(tests: NamedTest[]): StatedSubtask[] {
  const isScored = tests.some(({ name }) => MARKS.test(name));
  const marksOf = ({ name }: NamedTest): number => (isScored ? Number(MARKS.exec(name)?.[1] ?? USUAL_MARKS) : 0);
  const scale = FULL_SCORE / Math.max(FULL_SCORE, sum(tests.map(marksOf)));
  const bundles = new Map<string, NamedTest[]>();
  for (const test of tests) {
    const key = isScored || test.name === "sample" ? test.name.replace(/\..*/s, "") : "";
    if (!bundles.has(key)) bundles.set(key, []);
    bundles.get(key)?.push(test);
  }
  let number = 0;
  return [...bundles].map(([key, members]) => ({
    name: key === "sample" ? key : isScored ? `subtask${++number}` : "secret",
    points: sum(members.map(marksOf)) * scale,
    aggregation: "min",
    tests: members.map((test) => ({ ...test, name: test.name.replace(MARKS, "") })),
  }));
}

function readSolutions(item: Item, completed: string[], file: string): Solution[] {
  const { folder } = item;
  return item.all("solution").flatMap(({ file: path, attributes: { language } }) => {
    if (!folder.peek(path).trim()) return [];
    const program = { path, location: join(folder.root, path) };
    if (isSource(path) && !completed.includes(language ?? ""))
      return { program, expectations: [expectOneOf(["AC"], "being the file's solution")] };
    return folder.warn("not-imported", `the solution in ${language} is left behind`, { file }) ?? [];
  });
}
