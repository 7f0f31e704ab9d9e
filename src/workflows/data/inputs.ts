import type { Cache } from "../../cache/cache.ts";
import { shorten } from "../../judge/excerpt.ts";
import { type Generator, generate, generatorOf } from "../../judge/jury/generator.ts";
import { testWorths } from "../../judge/scoring.ts";
import type { TestInput } from "../../judge/test.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, error, type StageResult } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { ConstantValues, GeneratorCall, PlannedTest, Problem } from "../../model/problem.ts";
import type { Turn } from "../../sandbox/spec.ts";
import type { OpenPackage } from "../open-package.ts";
import { checkerArgsOf } from "./checker-args.ts";
import type { GeneratedTest } from "./generated-record.ts";
import { pairFiles } from "./pair-files.ts";
import { loadStoredText } from "./stored-text.ts";

/** A test's input, made from an entry of the plan. */
export interface PlannedInput extends TestInput {
  planned: PlannedTest;
  generator?: Generator;
  /** Written by hand, or by the generator. Where unset, the reference writes the answer. */
  givenAnswer?: Content;
}

type Made = GeneratedTest[] | Diagnostic;

const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+=-]{0,99}$/u;

/** Step 1: every input of the plan, in order. Stops at the first entry that fails. `stored` entries are not made again. */
export async function generateInputs(
  opened: OpenPackage,
  stored = new Map<PlannedTest, GeneratedTest[]>(),
): Promise<StageResult<PlannedInput[]>> {
  const { problem, programs, services, progress } = opened;
  const generators = new Map<string, Generator>();
  for (const { input } of problem.plan.filter((planned) => !stored.has(planned))) {
    if (input.kind !== "generate" || generators.has(input.program.location)) continue;
    const { value, diagnostics } = await programs.open({ program: input.program });
    if (!value) return { diagnostics };
    generators.set(input.program.location, generatorOf(value));
  }

  const constantsOf = constantsByGroup(problem);
  const checkerArgsFor = await checkerArgsOf(opened);
  const make = async (planned: PlannedTest, turn: Turn): Promise<PlannedInput[] | Diagnostic> => {
    const { group, description, points, comparison, input: source } = planned;
    const checkerArgs = checkerArgsFor(planned);
    const constants = constantsOf(group);
    const isCall = source.kind === "generate" && !stored.has(planned);
    const generator = isCall ? generators.get(source.program.location) : undefined;
    const made = generator
      ? await callGenerator(generator, planned, constants, turn)
      : (stored.get(planned) ?? loadInput(services.cache, problem, planned));
    const givenAnswer = planned.answer && loadStoredText(services.cache, problem, planned.answer);
    progress.advance("generate");
    if ("code" in made) return made;
    if (givenAnswer && "code" in givenAnswer) return givenAnswer;
    const shared = { group, description, points, checkerArgs, comparison, constants, planned, generator };
    return made.map((file) => ({ ...shared, ...file, givenAnswer: givenAnswer ?? file.givenAnswer }));
  };
  progress.expect("generate", problem.plan.length);
  const made = await services.sandbox.map(problem.plan, make, (result) => "code" in result);
  const inputs = made.flatMap((result) => ("code" in result ? [] : result));
  const failure = made.find((result) => "code" in result) ?? findClash(inputs);
  if (failure) return { diagnostics: [failure] };

  const sets = new TestSets(problem, inputs);
  const worths = testWorths(problem, sets);
  for (const input of inputs) input.worth = worths.get(input.name);
  const empty = findEmptyGroups(problem, sets);
  return { value: empty.length > 0 ? undefined : inputs, diagnostics: empty };
}

export function constantsByGroup(problem: Problem): (group: string | undefined) => ConstantValues {
  const merged = new Map<string | undefined, ConstantValues>(
    problem.groups.map((group) => [group.name, { ...problem.constants, ...group.constants }]),
  );
  return (group) => merged.get(group) ?? problem.constants;
}

/** How an input was made, as its author wrote it. */
export function describeSource({ input }: PlannedTest): string {
  return input.kind === "generate" ? [input.program.path, ...input.args].join(" ") : "";
}

function loadInput(cache: Cache, problem: Problem, { name, input: source }: PlannedTest): Made {
  const input = loadStoredText(cache, problem, source as Exclude<PlannedTest["input"], GeneratorCall>);
  return "code" in input ? input : [{ name, input }];
}

async function callGenerator(
  generator: Generator,
  planned: PlannedTest,
  constants: ConstantValues,
  turn: Turn,
): Promise<Made> {
  const { args, seed, repeatsUnseeded, pick } = planned.input as GeneratorCall;
  const where = { ...planned.origin, reproduce: ["build", "--tests", planned.name] };
  const fail = (code: string, cause: string): Diagnostic => error(code, `${describeSource(planned)} ${cause}`, where);
  if (repeatsUnseeded && !generator.seesSeed) {
    return fail("unseeded-count", "would give the same file each time; pass it {{seed}}, or drop `count`");
  }
  const { files, failure } = await generate(generator, { args, seed, constants }, turn);
  if (failure) return fail("generator-failed", `failed: ${failure}`);
  const wanted = pick === undefined ? files : files.filter(({ name }) => name === pick);
  if (wanted.length === 0) return fail("generator-failed", `made no file${pick ? ` named ${pick}` : ""}`);
  const badName = wanted.find(({ name }) => name !== undefined && !FILE_NAME.test(name))?.name;
  if (badName !== undefined) {
    return fail(
      "bad-test-name",
      `named a file "${shorten(badName, 120)}"; use up to 100 letters, digits and _ . + = -`,
    );
  }

  const { inputs, answers } = pairFiles(wanted);
  const endsInIn = ({ name = "" }): boolean => /\.in$/i.test(name);
  const stray = inputs.some(endsInIn) && inputs.find((file) => !endsInIn(file));
  if (stray) return fail("generator-failed", `wrote .in files and also ${stray.name}, which is not the answer of any`);
  const find = (hash = ""): Content | undefined =>
    hash ? generator.program.services.cache.blobs.find(hash) : undefined;
  return inputs.map(({ name, hash }) => {
    const answer = find(answers.get(name)?.hash);
    return {
      name: name === undefined || pick ? planned.name : `${planned.name}-${name.replace(/\.in$/i, "")}`,
      input: find(hash) as Content,
      // Libraries such as cyaron make the answer's file even where nothing is written to it.
      givenAnswer: answer?.size ? answer : undefined,
    };
  });
}

function findClash(inputs: PlannedInput[]): Diagnostic | undefined {
  const seen = new Set<string>();
  for (const { name, planned } of inputs) {
    if (seen.has(name.toLowerCase())) return error("name-clash", `two tests are named ${name}`, planned.origin);
    seen.add(name.toLowerCase());
  }
  return undefined;
}

/** A group's globs may match no test. That can be checked only now, when all test names are known. */
function findEmptyGroups({ groups, policy }: Problem, sets: TestSets): Diagnostic[] {
  return groups
    .filter(({ name, points }) => policy.strict && points > 0 && sets.members(name).length === 0)
    .map(({ name }) => error("empty-group", `the group ${name} has points but no test`, { file: "problem.yaml" }));
}
