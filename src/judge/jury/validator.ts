import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digestKey } from "../../cache/digest.ts";
import type { Perishable } from "../../cache/steps.ts";
import type { Content } from "../../model/judgement.ts";
import type { ConstantValues, PlannedTest } from "../../model/problem.ts";
import type { Measurement, Turn } from "../../sandbox/spec.ts";
import { describeEnding } from "../classify.ts";
import { shorten } from "../excerpt.ts";
import type { JuryFailure, JuryProgram } from "./program.ts";
import { OVERVIEW_OPTION, readOverview, usesTestlib } from "./testlib-bounds.ts";
import type { Bounds } from "./worker/bounds.ts";

/** The rules that a group's inputs follow. */
export interface Rules {
  constants: ConstantValues;
  validatorArgs?: PlannedTest["validatorArgs"];
}

export type Validation = Perishable &
  (
    | { kind: "valid"; bounds: Bounds }
    | { kind: "invalid"; message: string }
    /** The validator itself failed, which says nothing of the input. */
    | { kind: "broken"; message: string }
  );

export interface Validator {
  program: JuryProgram;
  /** An input grammar: it takes constants and no arguments, and can also make and shrink inputs. */
  isGrammar: boolean;
  validate(input: Content, rules: Rules, turn?: Turn): Validation | Promise<Validation>;
}

export function validatorOf(program: JuryProgram): Validator {
  return program.executable.isModule ? moduleValidator(program) : processValidator(program);
}

function moduleValidator(program: JuryProgram): Validator {
  return {
    program,
    isGrammar: true,
    validate: (input, { constants }) =>
      program.steps<Validation>("validate").get(`${input.hash} ${digestKey(constants)}`, async () => {
        const reply = await program.ask((worker, signal) => worker.validate(input.location, constants, signal));
        if ("failure" in reply) return broken(reply);
        const { value } = reply;
        if (value.valid) return { kind: "valid", bounds: value.bounds };
        return { kind: "invalid", message: `line ${value.line}, column ${value.column}: ${value.message}` };
      }),
  };
}

export function argumentsFor({ tool, path }: JuryProgram, { validatorArgs = {} }: Rules): string[] {
  return [...tool.args, ...(validatorArgs["*"] ?? []), ...(validatorArgs[path] ?? [])];
}

export function acceptsInput({ tool }: JuryProgram, { exitCode }: Measurement): boolean {
  return exitCode === 42 || (exitCode === 0 && tool.convention === "testlib");
}

function processValidator(program: JuryProgram): Validator {
  const { convention } = program.tool;
  const { scratch } = program.services.cache;
  /**
   * Undefined unless testlib accepted both the option and the input: a validator may use its arguments in its own way.
   */
  const askForBounds = async (args: string[], stdin: string, turn?: Turn): Promise<Validation | undefined> => {
    const folder = scratch.folder();
    const log = join(folder, "overview");
    try {
      const run = await program.run({ args: [...args, OVERVIEW_OPTION, log], stdin, folder }, turn);
      if ("failure" in run) return broken(run);
      return acceptsInput(program, run) && lstatSync(log, { throwIfNoEntry: false })?.isFile()
        ? { kind: "valid", bounds: readOverview(readFileSync(log, "utf8")) }
        : undefined;
    } finally {
      scratch.discard(folder);
    }
  };
  return {
    program,
    isGrammar: false,
    validate(input, rules, turn) {
      const args = argumentsFor(program, rules);
      return program
        .steps<Validation>("validate")
        .get(`${input.hash} ${JSON.stringify([convention, args])}`, async () => {
          const measured = usesTestlib(program.executable) && (await askForBounds(args, input.location, turn));
          if (measured) return measured;
          const run = await program.run({ args, stdin: input.location }, turn);
          if ("failure" in run) return broken(run);
          if (acceptsInput(program, run)) return { kind: "valid", bounds: [] };
          return { kind: "invalid", message: shorten(run.stderr).replace(/^FAIL /, "") || describeEnding(run) };
        });
    },
  };
}

function broken({ failure, transient }: JuryFailure): Validation {
  return { kind: "broken", message: failure, transient };
}
