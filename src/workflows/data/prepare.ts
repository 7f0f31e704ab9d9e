import type { JudgeTest, Jury } from "../../judge/jury.ts";
import { matchTests, Scopes } from "../../judge/scopes.ts";
import { testWorths } from "../../judge/scoring.ts";
import { type Diagnostic, error, Refusal } from "../../model/diagnostic.ts";
import type { BoundReach, Judgement } from "../../model/judgement.ts";
import type { Limits, Problem } from "../../model/problem.ts";
import type { Workshop } from "../workshop.ts";
import { writeAnswers } from "./answers.ts";
import { type Input, makeInputs } from "./inputs.ts";
import { type Gate, openGate, validateInputs } from "./validation.ts";

/** A package's tests, validated and answered, and the programs that judge on them. */
export interface Data {
  jury: Jury;
  gate: Gate;
  inputs: Input[];
  tests: JudgeTest[];
  /** Only some of the plan was asked for. */
  partial: boolean;
  /** By group: the bounds that each of its inputs reaches. */
  bounds: Map<string, Omit<BoundReach, "group">[][]>;
}

export interface DataOptions {
  /** Globs of test names. */
  tests?: string[];
  /** What the reference is held to. Where unset it has room to spare: its speed is the build's concern alone. */
  limits?: Limits;
}

/** Generates, validates and answers. Without `data`, the workshop's diagnostics say why. */
export async function prepareData(
  workshop: Workshop,
  options: DataOptions = {},
): Promise<{ data?: Data; reference?: Judgement }> {
  startDataCompiles(workshop);
  const planned = await makeInputs(workshop);
  const gate = planned && (await openGate(workshop));
  if (!planned || !gate) return {};
  const inputs = chooseTests(planned, options.tests);
  workshop.diagnostics.push(...emptyGroups(workshop.problem, planned));
  const bounds = await validateInputs(workshop, gate, inputs);
  const jury = workshop.failed ? undefined : await workshop.jury();
  if (!jury) return {};
  const answered = await writeAnswers(workshop, jury, inputs, options.limits ?? roomyLimits(workshop.problem.limits));
  if (!answered.tests) return { reference: answered.reference };
  if (jury.interactor || jury.checker.kind === "program") {
    const weighted = planned.map(({ name, group, planned }) => ({ name, group, points: planned.points }));
    const worths = testWorths(workshop.problem, new Scopes(workshop.problem, weighted));
    for (const test of answered.tests) test.worth = worths.get(test.name);
  }
  return { data: { jury, gate, inputs, tests: answered.tests, partial: inputs.length < planned.length, bounds } };
}

export function chooseTests<Item extends { name: string; group: string }>(all: Item[], globs: string[] = []): Item[] {
  if (globs.length === 0) return all;
  const chosen = new Set(
    globs.flatMap((glob) => {
      // An entry's name also stands for the files that it yields.
      const exact = all.filter(matchTests([glob]));
      const matching = exact.length > 0 ? exact : all.filter(matchTests([`${glob}-*`]));
      if (matching.length > 0) return matching;
      const examples = all.slice(0, 3).map(({ name }) => name);
      throw new Refusal("no-such-test", `no test matches ${glob}; tests have names such as ${examples.join(", ")}`);
    }),
  );
  return all.filter((test) => chosen.has(test));
}

/** Only now are the names of all tests known, which a group's globs may have missed. */
function emptyGroups(problem: Problem, inputs: Input[]): Diagnostic[] {
  const scopes = new Scopes(problem, inputs);
  return problem.groups
    .filter(({ name, points }) => problem.format === "ojpack" && points > 0 && scopes.members(name).length === 0)
    .map(({ name }) => error("empty-group", `the group ${name} has points but no test`, { file: "problem.yaml" }));
}

/** Queues the compiles that the data waits for, ahead of any solution's. */
export function startDataCompiles(workshop: Workshop): void {
  const { plan, validators, reference } = workshop.problem;
  // Needed last, but beside small tools it takes the longest, and would leave the other processors idle.
  if (reference && plan.some(({ answer }) => !answer)) workshop.compile(reference, "solution", 3);
  for (const { input } of plan) if (input.kind === "generate") workshop.compile(input.program, "tool", 3);
  for (const { program } of validators) workshop.compile(program, "tool", 2);
  for (const program of workshop.juryPrograms()) workshop.compile(program, "tool", 1);
}

export function roomyLimits(limits: Limits): Limits {
  return { ...limits, timeMs: Math.max(5 * limits.timeMs, 5000) };
}
