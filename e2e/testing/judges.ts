import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { folderOf } from "./ojpack.ts";

// How each judge calls a checker and adds scores up, as its source or manual has it. A solution is a function from
// an input's text to its output.

export const JURY_FAILED = "the jury failed";

const read = (...path) => readFileSync(join(...path), "utf8");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function run(program, args, solve, input) {
  const cwd = folderOf({ output: solve(read(input)), "feedback/.keep": "" });
  const result = await execa(program, args, { cwd, inputFile: join(cwd, "output"), reject: false });
  const score = existsSync(join(cwd, "feedback/score.txt")) ? Number(read(cwd, "feedback/score.txt")) : undefined;
  return { ...result, score };
}

function testlibShare(stderr) {
  return stderr.startsWith("ok ") ? 1 : Number(/^points (\S+)/.exec(stderr)?.[1] ?? 0);
}

async function build(folder, source) {
  await execa("g++", ["-std=c++14", "-o", "program", "-x", "c++", source], { cwd: folder });
  return join(folder, "program");
}

export async function hydro(root) {
  const data = join(root, "sum/testdata");
  const { checker, checker_type, subtasks } = parse(read(data, "config.yaml"));
  const program = await build(data, checker);
  const free = Math.max(0, 100 - sum(subtasks.map(({ score }) => score)));
  return async (solve) => {
    const failed = new Set();
    let total = 0;
    for (const { id, type, score, cases, if: needs = [] } of subtasks) {
      const scores = [];
      for (const item of cases) {
        const [input, answer] = [join(data, item.input), join(data, item.output)];
        const worth = item.score ?? (type === "min" ? score : score ? 0 : free);
        const isKattis = checker_type === "kattis";
        const said = await run(
          program,
          isKattis ? [input, answer, "feedback"] : [input, "output", answer],
          solve,
          input,
        );
        if (isKattis ? ![42, 43].includes(said.exitCode) : said.exitCode && !said.stderr) return JURY_FAILED;
        const passed = isKattis ? said.exitCode === 42 : testlibShare(said.stderr) === 1;
        if (!passed) failed.add(id);
        scores.push(passed ? worth : isKattis ? (said.score ?? 0) : Math.floor(worth * testlibShare(said.stderr)));
      }
      if (!needs.some((other) => failed.has(other))) total += type === "min" ? Math.min(score, ...scores) : sum(scores);
    }
    return Math.floor(total * 100) / 100;
  };
}

/** With the minimum chosen on the site for the subtasks that the steps name. */
export async function luogu(root, steps) {
  const program = await build(root, "checker.cpp");
  const minimums = [...steps.join().matchAll(/#(\d+)/g)].map(([, id]) => Number(id));
  return async (solve) => {
    const subtasks = [];
    for (const [name, { score, subtaskId }] of Object.entries(parse(read(root, "config.yml")))) {
      const input = join(root, name);
      const { stderr } = await run(program, [input, "output", input.replace(/in$/, "out")], solve, input);
      if (stderr.startsWith("FAIL")) return JURY_FAILED;
      subtasks[subtaskId] = [...(subtasks[subtaskId] ?? []), score * testlibShare(stderr)];
    }
    return sum(subtasks.map((scores, id) => (minimums.includes(id) ? Math.min(...scores) : sum(scores))));
  };
}

export async function domjudge(root) {
  const { type, validation, validator_flags = "" } = parse(read(root, "problem.yaml"));
  const home = join(root, "output_validators/validator");
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const flat = folderOf(Object.fromEntries(files.map(({ parentPath, name }) => [name, read(parentPath, name)])));
  const hasScript = existsSync(join(flat, "build"));
  if (hasScript) await execa("sh", ["./build"], { cwd: flat });
  const program = hasScript ? join(flat, "run") : await build(flat, basename(files[0].name));
  return async (solve) => {
    const scores = [];
    for (const name of type === "scoring" ? readdirSync(join(root, "data/secret")) : [""]) {
      if (name === "testdata.yaml") continue;
      const folder = join(root, "data/secret", name);
      const group = name ? parse(read(folder, "testdata.yaml")) : { accept_score: 100 };
      const flags = validation.includes("interactive") ? "" : (group.output_validator_flags ?? validator_flags);
      const runs = [];
      for (const file of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".in"))) {
        const input = join(folder, file);
        const args = [input, input.replace(/in$/, "ans"), "feedback/", ...flags.split(" ").filter(Boolean)];
        runs.push(await run(program, args, solve, input));
      }
      if (runs.some(({ exitCode }) => ![42, 43].includes(exitCode))) return JURY_FAILED;
      const given = runs.flatMap(({ score }) => score ?? []);
      if (given.length > 0 && type !== "scoring") throw new Error("a pass-fail problem got a score");
      if (given.length === 0) given.push(runs.every(({ exitCode }) => exitCode === 42) ? group.accept_score : 0);
      scores.push(group.grader_flags?.includes("min") ? Math.min(...given) : sum(given));
    }
    return Number(sum(scores).toFixed(9));
  };
}
