import { relative } from "node:path";
import { excerpt } from "../../judge/excerpt.ts";
import { mapBounded } from "../../judge/in-order.ts";
import type { ReadyTool } from "../../judge/jury.ts";
import { Scopes } from "../../judge/scopes.ts";
import { type Validation, validate } from "../../judge/validate.ts";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { BoundReach, Content } from "../../model/judgement.ts";
import type { Constants, PlannedTest } from "../../model/problem.ts";
import type { Workshop } from "../workshop.ts";
import { constantsByGroup, describeSource, type Input } from "./inputs.ts";

const MOST_REPORTED = 5;

/** The rules that a group's inputs follow. */
export interface Rules {
  constants: Constants;
  validatorArgs?: PlannedTest["validatorArgs"];
}

export type Objection = Exclude<Validation, { kind: "valid" }> & { validator: string };

/** All of a package's validators. */
export class Gate {
  readonly validators: ReadyTool[];
  readonly #workshop: Workshop;
  readonly #constants: ReturnType<typeof constantsByGroup>;

  constructor(workshop: Workshop, validators: ReadyTool[]) {
    this.#workshop = workshop;
    this.validators = validators;
    this.#constants = constantsByGroup(workshop.problem);
  }

  /** Without a group: the rules of the last one, which by custom is the whole problem. */
  rules(group: string | undefined): Rules {
    const { plan, groups } = this.#workshop.problem;
    const isKnown = groups.some(({ name }) => name === group);
    const own = isKnown ? plan.find((planned) => planned.group === group) : plan.at(-1);
    const { includes, validatorArgs } = groups.find(({ name }) => name === group) ?? {};
    // A Polygon group may hold nothing but samples.
    const example = own ?? plan.find(({ name }) => includes?.includes(name));
    return this.rulesOf({ group, validatorArgs: validatorArgs ?? example?.validatorArgs });
  }

  /** Modules take no arguments, so theirs are left out: rules that differ only there are the same. */
  rulesOf({ group, validatorArgs = {} }: { group?: string } & Pick<Rules, "validatorArgs">): Rules {
    const isModule = (path: string): boolean =>
      this.validators.some(({ program, tool }) => program.path === path && tool.executable.isModule);
    const used = Object.entries(validatorArgs).filter(([path]) => !isModule(path));
    return { constants: this.#constants(group), validatorArgs: used.length > 0 ? Object.fromEntries(used) : undefined };
  }

  /** The first validator's objection, or the bounds that the input reaches. */
  async examine(
    input: Content,
    rules: Rules,
  ): Promise<Objection | { kind: "valid"; bounds: Omit<BoundReach, "group">[] }> {
    const bounds: Omit<BoundReach, "group">[] = [];
    for (const validator of this.validators) {
      const result = await this.ask(validator, input, rules);
      if (result.kind !== "valid") return result;
      bounds.push(...(result.bounds ?? []));
    }
    return { kind: "valid", bounds };
  }

  async ask(validator: ReadyTool, input: Content, rules: Rules): Promise<Validation & { validator: string }> {
    const { path } = validator.program;
    const args = [...(rules.validatorArgs?.["*"] ?? []), ...(rules.validatorArgs?.[path] ?? [])];
    return { ...(await validate(validator, input, rules.constants, args)), validator: path };
  }
}

/** Undefined where a validator does not compile. Another format's data stands without one that cannot run here. */
export async function openGate(workshop: Workshop): Promise<Gate | undefined> {
  const validators: ReadyTool[] = [];
  for (const validator of workshop.problem.validators) {
    const compiled = await workshop.compile(validator.program, "tool");
    if (compiled.kind !== "ready" && workshop.problem.format !== "ojpack") {
      const file = validator.program.path;
      workshop.diagnostics.push(warning("validator-skipped", `cannot run here: ${compiled.message}`, { file }));
      continue;
    }
    const tool = await workshop.tool(validator.program);
    if (!tool) return undefined;
    validators.push({ ...validator, tool });
  }
  return new Gate(workshop, validators);
}

/** Holds each input to the rules of every group that counts it, and gives the bounds that each reaches, by group. */
export async function validateInputs(
  workshop: Workshop,
  gate: Gate,
  inputs: Input[],
): Promise<Map<string, Omit<BoundReach, "group">[][]>> {
  const { problem, progress, engine } = workshop;
  const scopes = new Scopes(problem, inputs);
  const duties = problem.groups.flatMap(({ name: group }) => {
    const shared = gate.rules(group);
    return scopes.members(group).map((input) => {
      const own = { constants: input.constants, validatorArgs: input.planned.validatorArgs };
      return { input, group, rules: input.group === group ? own : shared };
    });
  });
  progress.expect("validate", duties.length);
  let stuck = false;
  const width = (): number => 2 * engine.sandbox.jobs * (gate.validators[0]?.tool.pace.depth ?? 1);
  const results = await mapBounded(duties, width, async (duty) => {
    const result = stuck ? undefined : await gate.examine(duty.input.content, duty.rules);
    stuck ||= result?.kind === "broken";
    progress.advance("validate");
    return { ...duty, result };
  });

  const bounds = new Map(problem.groups.map(({ name }) => [name, [] as Omit<BoundReach, "group">[][]]));
  const faults: Diagnostic[] = [];
  for (const { input, group, result } of results) {
    if (result?.kind === "valid") bounds.get(group)?.push(result.bounds);
    else if (result) faults.push(describeObjection(problem.root, input, group, result, faults.length === 0));
    if (result?.kind === "broken") break;
  }
  workshop.diagnostics.push(...faults.slice(0, MOST_REPORTED));
  if (faults.length > MOST_REPORTED) {
    workshop.diagnostics.push(error("invalid-input", `${faults.length - MOST_REPORTED} more inputs are invalid`));
  }
  return bounds;
}

function describeObjection(
  root: string,
  input: Input,
  group: string,
  objection: Objection,
  isFirst: boolean,
): Diagnostic {
  const { kind, validator, message } = objection;
  const { input: made, origin } = input.planned;
  const file = made.kind === "file" && relative(root, made.location);
  const source = file && file !== origin?.file ? file : describeSource(input.planned);
  const subject = `${input.name}${source && ` (from ${source})`}${input.group === group ? "" : `, which counts in ${group},`}`;
  // A rejected input never reaches tests/, so its author cannot look at it there.
  const shown = isFirst && made.kind === "generate" ? `\n${excerpt(input.content).trimEnd()}` : "";
  const reproduce = ["build", "--tests", input.name];
  return kind === "broken"
    ? error("validator-failed", `failed on ${input.name}: ${message}`, { file: validator, reproduce })
    : error("invalid-input", `${subject} is rejected by ${validator}: ${message}${shown}`, {
        ...input.planned.origin,
        reproduce,
      });
}
