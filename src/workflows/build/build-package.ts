import { basename, relative } from "node:path";
import { Scopes } from "../../judge/scopes.ts";
import { hasErrors } from "../../model/diagnostic.ts";
import type { BoundReach, Judgement } from "../../model/judgement.ts";
import type { Limits, Problem, Solution } from "../../model/problem.ts";
import { DATA_CHECKS, JURY_CHECKS, PACKAGE_CHECKS, runChecks } from "../checks/checks.ts";
import { reachedBounds } from "../checks/test-data.ts";
import { chooseTests, type Data, prepareData, startDataCompiles } from "../data/prepare.ts";
import { describeDifferences, isBehind, type Published, publish, survey } from "../publish/publish.ts";
import type { Workshop } from "../workshop.ts";
import { chooseSolutions } from "./choose-solutions.ts";
import { confirmData } from "./confirm.ts";
import { crossCheck } from "./oracle.ts";
import { repeatReference } from "./repeat-reference.ts";
import { derivesTimeLimit, settleLimits, statedLimits, type TimeLimitRange, timeLimitRange } from "./time-limit.ts";
import { type Verified, verifySolution } from "./verify.ts";

export interface BuildOptions {
  /** Write nothing, and fail where tests/ differs. */
  check?: boolean;
  force?: boolean;
  all?: boolean;
  /** Globs. */
  solutions?: string[];
  tests?: string[];
}

export interface Built {
  title: string;
  limits: Limits;
  /** Paths are relative to the package. */
  tests: { name: string; group: string; input: string; answer: string }[];
  solutions: Judgement[];
  bounds: BoundReach[];
  timeLimits?: TimeLimitRange;
  published?: Published;
}

export async function buildPackage(workshop: Workshop, options: BuildOptions): Promise<{ built: Built; data?: Data }> {
  const { problem, diagnostics, progress } = workshop;
  const native = problem.format === "ojpack";
  const everyProgram = !options.solutions?.length;
  const chosen = chooseSolutions(problem, options.solutions);
  const { solutions } = chosen;
  startDataCompiles(workshop);
  for (const { program } of solutions) workshop.compile(program, "solution", -1);
  if (problem.oracle && chosen.oracle) workshop.compile(problem.oracle.program, "solution", -1);

  const built: Built = {
    title: titleOf(problem),
    limits: statedLimits(workshop),
    tests: [],
    solutions: [],
    bounds: [],
  };
  // A derived time limit rests on all the tests, so there the choice is made after it is known.
  const { data, reference } = await prepareData(workshop, {
    tests: derivesTimeLimit(workshop) ? undefined : options.tests,
    limits: native ? built.limits : undefined,
  });
  if (!data) return { built: { ...built, solutions: reference ? [{ ...reference, asExpected: false }] : [] } };
  const limits = await settleLimits(workshop, data);
  const tests = chooseTests(data.tests, options.tests);
  const partial = data.partial || tests.length < data.tests.length;

  const trial = { jury: data.jury, scopes: new Scopes(problem, tests), limits, partial, all: options.all };
  progress.expect("judge", solutions.length * tests.length);
  const whole = native && !partial && everyProgram;
  const [oracle, verified, dataFaults, packageFaults] = await Promise.all([
    chosen.oracle ? crossCheck(workshop, data) : undefined,
    Promise.all(solutions.map((solution) => verifySolution(workshop, solution, trial))),
    runChecks(native && everyProgram ? DATA_CHECKS : [], workshop, data),
    runChecks(whole ? PACKAGE_CHECKS : [], workshop, data),
  ]);
  // A checker that has already failed need not be waited for again.
  const juryFailed = verified.some(({ judgement }) => judgement?.tests.some(({ verdict }) => verdict === "JE"));
  const juryFaults = await runChecks(juryFailed ? [] : JURY_CHECKS, workshop, data);
  // After the reference; or after the oracle's file as a solution, so that a search by path finds that first.
  const oraclePlace =
    1 +
    Math.max(
      0,
      solutions.findIndex(({ program }) => program.path === problem.oracle?.program.path),
    );
  const everyone = oracle ? verified.toSpliced(oraclePlace, 0, oracle) : verified;
  diagnostics.push(...dataFaults, ...everyone.flatMap((one) => one.diagnostics), ...juryFaults, ...packageFaults);

  const judgements = everyone.flatMap(({ judgement }) => judgement ?? []);
  const isFaulty =
    hasErrors([...dataFaults, ...(oracle?.diagnostics ?? [])]) ||
    solutions.some((solution, index) => castsDoubt(problem, solution, verified[index] as Verified));
  const unstable = isFaulty || !everyProgram ? [] : await repeatReference(workshop, data, judgements);
  diagnostics.push(...unstable);
  const inDoubt = isFaulty || unstable.length > 0;
  if (native && options.check) diagnostics.push(...describeDifferences(await survey(workshop, data), partial));
  else if (native && !inDoubt) {
    const found = await survey(workshop, data);
    const doubts = everyProgram || !isBehind(found) ? [] : await confirmData(workshop, data);
    diagnostics.push(...doubts);
    if (!hasErrors(doubts)) built.published = await publish(workshop, found, options.force ?? false);
  }

  const place = (name: string, location: string): string =>
    native ? `tests/${name}` : relative(problem.root, location);
  return {
    data,
    built: {
      ...built,
      limits,
      tests: tests.map(({ name, group, input, answer }) => ({
        name,
        group,
        input: place(`${name}.in`, input.location),
        answer: place(`${name}.ans`, answer.location),
      })),
      solutions: judgements,
      bounds: reachedBounds(workshop, data),
      timeLimits: timeLimitRange(solutions, verified, limits, tests.length),
    },
  };
}

export function titleOf({ names, root }: Problem): string {
  return names.en ?? Object.values(names)[0] ?? basename(root);
}

/** The answers are in doubt when the jury fails, the reference does, or a solution that should be right disagrees. */
function castsDoubt({ reference }: Problem, { program, expectations }: Solution, { judgement }: Verified): boolean {
  if (!judgement || judgement.asExpected) return false;
  if (judgement.tests.some(({ verdict }) => verdict === "JE") || program.location === reference?.location) return true;
  return judgement.verdict === "WA" && expectations.every(({ permitted }) => permitted.join() === "AC");
}
