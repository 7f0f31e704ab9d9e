import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import type { AuditResult, StressResult } from "../../src/model/documents.ts";
import { FAILURES, type Judgement } from "../../src/model/judgement.ts";
import { errorsOf, judge, ojpack, succeeded } from "./ojpack.ts";
import { blindPackage, editSettings, GRAMMAR, grammarPackage, trialPackage } from "./packages.ts";
import { filesOf, type Problem, remembered } from "./problems.ts";
import { findTargets, type Jury, type Target } from "./targets.ts";

export const METHODS = ["uniform", "audit", "stress"] as const;

export interface Measured {
  name: string;
  targets: Target[];
  /** The paths of the targets that each method rejected. */
  rejected: Partial<Record<(typeof METHODS)[number], string[]>>;
  notes: string[];
  /** What must not happen: an invalid test, or a command that fails. */
  faults: string[];
}

/** The first seed and the count of each batch of the baseline: seeds 1 to 100 in all. */
const BATCHES = [
  [1, 5],
  [6, 15],
  [21, 40],
  [61, 40],
] as const;

export async function measure(problem: Problem): Promise<Measured> {
  const { parts } = problem.options;
  const result: Measured = { name: problem.name, targets: [], rejected: {}, notes: [], faults: [] };
  try {
    const jury = await findTargets(problem);
    result.targets = jury.targets;
    result.notes.push(...jury.leftOut.map((why) => `no target: ${why}`));
    if (parts.includes("grammar")) await checkGrammar(problem, jury);
    if (parts.includes("uniform")) result.rejected.uniform = await uniform(problem, jury);
    if (parts.includes("audit")) result.rejected.audit = await audit(problem, jury, result);
    if (parts.includes("stress")) result.rejected.stress = await stress(problem, jury, result);
  } catch (cause) {
    result.faults.push(String(cause));
  }
  return result;
}

/** Throws unless the grammar accepts the real tests. */
async function checkGrammar(problem: Problem, { reference }: Jury): Promise<void> {
  await remembered(
    problem,
    "grammar",
    readFileSync(problem.grammar, "utf8"),
    async () => succeeded(await ojpack(problem, grammarPackage(problem, reference), ["build"])).ok,
  );
}

/** The baseline: the grammar as a generator with no pins, whose bytes are the same in every release. */
function uniform(problem: Problem, { reference, targets }: Jury): Promise<string[]> {
  return remembered(problem, "uniform", JSON.stringify([readFileSync(problem.grammar, "utf8"), targets]), async () => {
    const root = await blindPackage(problem, "uniform", reference);
    const rejected: string[] = [];
    for (const [seed, count] of BATCHES) {
      const left = targets.map(({ path }) => path).filter((path) => !rejected.includes(path));
      if (left.length === 0) break;
      await drawTests(
        problem,
        root,
        Array.from({ length: count }, (_, i) => seed + i),
      );
      rejected.push(...failing(await judge(problem, trialPackage(problem, root), left)).map(({ path }) => path));
    }
    return rejected;
  });
}

/** A seed is spent if the grammar finds no valid input for it, or the reference fails on its input. */
async function drawTests(problem: Problem, root: string, seeds: number[]): Promise<void> {
  const draws = async (seeds: number[]): Promise<boolean> => {
    const plan = seeds.map((seed) => ({ name: `seed-${seed}`, generate: GRAMMAR, seed }));
    editSettings(root, (yaml) => yaml.setIn(["tests", "secret"], plan));
    const document = await ojpack(problem, root, ["build"]);
    return (
      !errorsOf(document).some((error) => /found no valid input|the reference got/.test(error)) &&
      succeeded(document).ok
    );
  };
  if (await draws(seeds)) return;
  const valid: number[] = [];
  for (const seed of seeds) if (await draws([seed])) valid.push(seed);
  await draws(valid);
}

async function audit(problem: Problem, { reference, targets }: Jury, result: Measured): Promise<string[]> {
  const { auditTime, seed, parts } = problem.options;
  const root = await blindPackage(problem, "audit", reference);
  const start = performance.now();
  const args = ["audit", "--fix", "--time", String(auditTime), "--seed", String(seed)];
  const document = await ojpack<AuditResult>(problem, root, args);
  const seconds = (performance.now() - start) / 1000;
  const inputs = globSync("tests/secret/*.in", { cwd: root, absolute: true });
  const megabytes = inputs.reduce((sum, file) => sum + statSync(file).size, 0) / 2 ** 20;
  result.notes.push(`audit added ${inputs.length} tests of ${megabytes.toFixed(1)} MB in ${seconds.toFixed(0)} s`);
  result.notes.push(...errorsOf(document).map((error) => `audit: ${error}`));

  const trial = trialPackage(problem, root, { validators: true });
  const validation = await ojpack(problem, trial, ["build", "--solution", reference]);
  result.faults.push(...errorsOf(validation).map((error) => `on the added tests: ${error}`));
  for (const { code, file } of validation.diagnostics) {
    if (code === "skipped-program" && file?.startsWith("input_")) result.notes.push(`${file} cannot run here`);
  }
  if (parts.includes("accepted")) result.notes.push(...(await rejectedAccepted(problem, trial)));
  const paths = targets.map(({ path }) => path);
  return failing(await judge(problem, trial, paths)).map(({ path }) => path);
}

/** Only those that pass the real tests on this machine count. */
async function rejectedAccepted(problem: Problem, trial: string): Promise<string[]> {
  const rejected = failing(await judge(problem, trial, filesOf(problem, "submissions/accepted/*")));
  const real = await judge(
    problem,
    problem.root,
    rejected.map(({ path }) => path),
  );
  return rejected
    .filter(({ path }) => real.some((judgement) => judgement.path === path && judgement.verdict === "AC"))
    .map(({ path, verdict, message }) => `**accepted, but rejected:** ${path} gets ${verdict}: ${message}`);
}

async function stress(problem: Problem, { reference, targets }: Jury, { notes }: Measured): Promise<string[]> {
  const { stressTime, seed } = problem.options;
  const root = await blindPackage(problem, "stress", reference);
  const found: string[] = [];
  for (const { path } of targets) {
    const args = ["stress", join(problem.root, path), "--time", String(stressTime), "--seed", String(seed)];
    const document = await ojpack<StressResult>(problem, root, args);
    if (document.counterexample && FAILURES.includes(document.counterexample.verdict)) found.push(path);
    else notes.push(...errorsOf(document).map((error) => `stress of ${path}: ${error}`));
  }
  return found;
}

function failing(judgements: Judgement[]): Judgement[] {
  return judgements.filter(({ verdict }) => FAILURES.includes(verdict));
}
