import { createHash } from "node:crypto";
import { basename } from "node:path";
import { gradedGroups } from "../../formats/writing/graded.ts";
import { TestSets } from "../../judge/test-sets.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { ExportServices, PackedProblem, PackedSolution, PackedTest, Subtask } from "../../model/packed.ts";
import { type Limits, type Problem, titleOf } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import { withPdfPictures } from "../pdf-pictures.ts";
import { publicSamples } from "../public-samples.ts";
import { packAttachments, packIncludes } from "./includes.ts";
import { packJury } from "./jury.ts";
import { Packer } from "./packer.ts";
import { packStatements } from "./statements.ts";

export interface PackOptions {
  limits: Limits;
  judgements: Judgement[];
  /** Leave the scores out. */
  passFail?: boolean;
  /** Leave the named files out, and the solutions that use them. */
  standardStreams?: boolean;
  /** Keep each generator's call beside its test. */
  withCalls?: boolean;
  /** Set for an export: statements lose their notes, and show limits by language only with `hasFactors`. */
  published?: { hasFactors?: boolean };
  encoding?: string;
}

/** Gathers all that a writer needs. Throws `Unsupported` for what no format can express. */
export async function pack(
  opened: OpenPackage,
  data: TestData,
  { warn }: ExportServices,
  options: PackOptions,
): Promise<PackedProblem> {
  const dropsFiles = options.standardStreams && (opened.problem.io.input ?? opened.problem.io.output) !== undefined;
  const problem = dropsFiles ? { ...opened.problem, io: {}, solutions: [] } : opened.problem;
  if (dropsFiles) {
    warn(
      "export-io",
      "the solutions use named files, so they are left out. Check that the statement's text names no file",
    );
  }
  const { limits, judgements, passFail, withCalls, published } = options;
  const packer = new Packer(opened, data.tests, warn, options.encoding);
  const { isUnwrapped, ...jury } = await packJury(data.jury, packer);
  const tests = data.tests.map(({ planned, generator: _, givenAnswer, ...test }): PackedTest => {
    const { input, answer, validatorArgs } = planned;
    const isCall = withCalls && input.kind === "generate" && !input.pick && !givenAnswer;
    return {
      ...test,
      validatorArgs,
      checkerArgs: isUnwrapped ? withoutScoring(test.checkerArgs) : test.checkerArgs,
      call: isCall ? { program: packer.sources(input.program, "tool"), args: input.args } : undefined,
      isTidy: [input, answer].every((text) => text?.kind === "inline" || (text?.kind === "file" && text.tidy)),
    };
  });
  const subtasks = passFail ? [] : subtasksOf(problem, tests, jury.mayScore && !isUnwrapped);
  const credit = jury.mayScore && subtasks.length > 0;
  // A graded folder bounds only its total, so one test may get more than an equal share of it.
  const isUneven = subtasks.some(({ aggregation, tests }) => aggregation === "sum" && tests.length > 1);
  const giver = jury.checker ?? jury.interactor;
  if (giver && credit && isUneven && problem.scoring.kind === "graded" && !isUnwrapped) giver.extraCredit = true;

  const solutions: PackedSolution[] = [];
  for (const { program, expectations } of problem.solutions) {
    const packed = await packer.solution(program);
    if (!packed) continue;
    // In the exported package, ojpack's adapter reported partial credit as accepted.
    const mayBePartial = isUnwrapped && credit && !program.path.startsWith("submissions/accepted/");
    solutions.push({
      ...packed,
      isReference: program.location === problem.reference?.location,
      judgement: judgements.find(({ path }) => path === program.path),
      expectations: expectations.map((expectation) => ({
        ...expectation,
        score: subtasks.length > 0 ? expectation.score : undefined,
        permitted: mayBePartial ? [...new Set([...expectation.permitted, "WA" as const])] : expectation.permitted,
      })),
    });
  }
  const { format, names, constants, io, languages, passes, isOutputOnly, needsGrader } = problem;
  return {
    format,
    names,
    constants,
    io,
    languages,
    passes,
    isOutputOnly,
    needsGrader,
    includes: packIncludes(problem),
    attachments: packAttachments(problem),
    limits,
    tests,
    subtasks,
    credit,
    solutions,
    ...identify(problem),
    ...jury,
    validators: await Promise.all(data.validators.all.map(({ program }) => packer.tool(program, "validator"))),
    invalidExamples: problem.invalidExamples.map((example) => ({
      ...example,
      constants: { ...constants, ...problem.groups.find(({ name }) => name === example.group)?.constants },
    })),
    statements: packStatements(
      opened.services.cache.blobs,
      warn,
      {
        ...problem,
        limits,
        plan: data.tests.map(({ planned }) => planned),
        statements: await withPdfPictures(problem, opened.services),
        languages: published?.hasFactors ? languages : {},
        ...(passFail && { scoring: { kind: "pass-fail" } }),
      },
      await publicSamples(opened, data),
      !published,
    ),
  };
}

function withoutScoring(args: string[] | undefined): string[] | undefined {
  let own = args;
  while (/^--(worth|all|multiplier|whole|place)$/.test(own?.[0] ?? "")) own = own?.slice(2);
  return own?.length ? own : undefined;
}

function subtasksOf(problem: Problem, tests: PackedTest[], checkerScores: boolean): Subtask[] {
  const { scoring } = problem;
  if (scoring.kind === "pass-fail") return [];
  const groups = scoring.kind === "graded" ? gradedGroups(scoring.tree, checkerScores) : problem.groups;
  const sets = new TestSets({ ...problem, groups }, tests);
  const filled = groups.filter(({ name }) => sets.members(name).length > 0);
  const strict = new Set(
    problem.plan.filter(({ checkerArgs }) => checkerArgs?.[0] === "--all").map(({ group }) => group),
  );
  const subtasks = filled.map(
    ({ name, points, aggregation }): Subtask => ({
      name,
      points,
      aggregation: strict.has(name) ? "all" : aggregation,
      tests: [...sets.members(name)],
      prerequisites: [],
    }),
  );
  for (const [index, group] of filled.entries()) {
    const needed = new Set(sets.prerequisites(group).map(({ name }) => name));
    subtasks[index]?.prerequisites.push(...subtasks.filter(({ name }) => needed.has(name)));
  }
  return subtasks.some(({ points }) => points > 0) ? subtasks : [];
}

/** Both follow from the title, so that neither changes with the tests. Without Latin letters, the folder gives the name. */
function identify(problem: Problem): { uuid: string; shortName: string } {
  const title = titleOf(problem);
  const hex = createHash("sha256").update(`ojpack ${title}`).digest("hex");
  const uuid = hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-a$4-$5");
  const plain = (name: string): string =>
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^a-z0-9]/g, "");
  const letters = [problem.shortName ?? title, basename(problem.root)].map(plain).find((name) => /[a-z]/.test(name));
  return {
    uuid: problem.uuid ?? uuid,
    shortName: letters?.slice(0, 40) ?? `problem${hex.slice(0, 6)}`,
  };
}
