import { shorten } from "../../judge/excerpt.ts";
import { type Cancellation, untilFailure } from "../../judge/in-order.ts";
import type { Tool } from "../../judge/tool.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { Constants, GeneratorCall, PlannedTest, Problem } from "../../model/problem.ts";
import type { Workshop } from "../workshop.ts";
import { generate } from "./generate.ts";
import { pairFiles } from "./pair-files.ts";
import { loadStoredText } from "./stored-text.ts";

/** A test's input, made from an entry of the plan. */
export interface Input {
  name: string;
  group: string;
  planned: PlannedTest;
  content: Content;
  constants: Constants;
  /** Written by its generator, beside the input. */
  generatedAnswer?: Content;
}

/** Whether the plan or the generator gives the answer. Otherwise the reference writes it. */
export function bringsAnswer({ planned, generatedAnswer }: Input): boolean {
  return planned.answer !== undefined || generatedAnswer !== undefined;
}

const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+=-]{0,99}$/u;

/** Every input of the plan, in order. Stops at the first entry that fails. */
export async function makeInputs(workshop: Workshop): Promise<Input[] | undefined> {
  const { problem, progress, engine } = workshop;
  const generators = new Map<string, Tool>();
  for (const { input } of problem.plan) {
    if (input.kind !== "generate" || generators.has(input.program.location)) continue;
    const tool = await workshop.tool(input.program);
    if (!tool) return undefined;
    generators.set(input.program.location, tool);
  }
  const constants = constantsByGroup(problem);
  progress.expect("generate", problem.plan.length);
  let latest: Tool | undefined;
  const make = async (planned: PlannedTest, cancellation: Cancellation): Promise<Input[] | Diagnostic> => {
    const base = { name: planned.name, group: planned.group, planned, constants: constants(planned.group) };
    const { input } = planned;
    latest = input.kind === "generate" ? generators.get(input.program.location) : undefined;
    const made =
      input.kind === "generate"
        ? await callGenerator(workshop, latest as Tool, input, base, cancellation)
        : loadStoredText(workshop, input);
    progress.advance("generate");
    return "hash" in made ? [{ ...base, content: made }] : made;
  };
  const width = (): number => 2 * engine.sandbox.jobs * (latest?.pace.depth ?? 1);
  const made = await untilFailure(problem.plan, width, make, (result) => "code" in result);
  const inputs = made.flatMap((result) => ("code" in result ? [] : result));
  const failure = made.find((result) => "code" in result) ?? findClash(inputs);
  if (!failure) return inputs;
  workshop.diagnostics.push(failure);
  return undefined;
}

export function constantsByGroup(problem: Problem): (group: string | undefined) => Constants {
  const merged = new Map<string | undefined, Constants>(
    problem.groups.map((group) => [group.name, { ...problem.constants, ...group.constants }]),
  );
  return (group) => merged.get(group) ?? problem.constants;
}

/** How an input was made, as its author wrote it. */
export function describeSource({ input }: PlannedTest): string {
  return input.kind === "generate" ? [input.program.path, ...input.args].join(" ") : "";
}

async function callGenerator(
  { engine }: Workshop,
  generator: Tool,
  call: GeneratorCall,
  base: Omit<Input, "content">,
  cancellation: Cancellation,
): Promise<Input[] | Diagnostic> {
  const { planned, constants } = base;
  const fail = (code: string, cause: string): Diagnostic =>
    error(code, `${describeSource(planned)} ${cause}`, {
      ...planned.origin,
      reproduce: ["build", "--tests", planned.name],
    });
  if (call.repeatsUnseeded && !generator.executable.isModule) {
    return fail("unseeded-count", "would give the same file each time; pass it {{seed}}, or drop `count`");
  }
  const { files, failure } = await generate(engine, generator, { ...call, constants }, cancellation);
  if (failure) return fail("generator-failed", `failed: ${failure}`);
  const wanted = call.pick === undefined ? files : files.filter(({ name }) => name === call.pick);
  if (wanted.length === 0) return fail("generator-failed", `made no file${call.pick ? ` named ${call.pick}` : ""}`);
  const odd = wanted.find(({ name }) => name !== undefined && !FILE_NAME.test(name));
  if (odd)
    return fail(
      "bad-test-name",
      `named a file "${shorten(odd.name ?? "", 120)}"; use up to 100 letters, digits and _ . + = -`,
    );
  const find = (hash: string): Content => engine.cache.blobs.find(hash) as Content;
  const { inputs, answers } = pairFiles(wanted);
  const isMarked = ({ name = "" }): boolean => /\.in$/i.test(name);
  const stray = inputs.some(isMarked) && inputs.find((file) => !isMarked(file));
  if (stray) return fail("generator-failed", `wrote .in files and also ${stray.name}, which is not the answer of any`);
  return inputs.map(({ name, hash }) => {
    const answer = answers.get(name);
    return {
      ...base,
      name: name === undefined || call.pick ? planned.name : `${planned.name}-${name.replace(/\.in$/i, "")}`,
      content: find(hash),
      // Libraries such as cyaron make the answer's file even where nothing is written to it.
      generatedAnswer: answer && find(answer.hash).size > 0 ? find(answer.hash) : undefined,
    };
  });
}

function findClash(inputs: Input[]): Diagnostic | undefined {
  const seen = new Set<string>();
  for (const { name, planned } of inputs) {
    if (seen.has(name.toLowerCase())) return error("name-clash", `two tests are named ${name}`, planned.origin);
    seen.add(name.toLowerCase());
  }
  return undefined;
}
