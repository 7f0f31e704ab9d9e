import type { Input } from "./grammar/input.ts";
import type { TokenReader } from "./judging/token-reader.ts";
import { checkOptions } from "./options.ts";
import type { Random } from "./random/random.ts";
import type { Line, Printable } from "./text/printer.ts";

/**
 * The `constants` of problem.yaml: numbers, strings, and `bigint` beyond 2^53. As with parsed JSON, the compiler does
 * not know their types, and allows any use. Annotate the parameter to have them checked.
 */
export type Constants = Record<string, ReturnType<JSON["parse"]>>;

export interface GeneratorContext<C = Constants> {
  /** Seeded by the test's entry in the plan. */
  random: Random;
  args: string[];
  constants: C;
  seed: number;
}

/** One of many files from one call. */
export interface NamedInput {
  name: string;
  input: Printable;
}

export interface CheckerContext<C = Constants> {
  input: TokenReader;
  /** What the contestant wrote. `output.fail(message)` is a wrong answer. */
  output: TokenReader;
  answer: TokenReader;
  constants: C;
  /** With `passes` in problem.yaml: which one this is, from 1. */
  pass: number;
  /** What `nextPass` wrote in the pass before. In the first pass, the test's input. */
  passInput: TokenReader;
  /** Adds a line to the next pass's input. If this pass is accepted, the solution then runs again. */
  nextPass(...values: Line[]): void;
}

export interface InteractorContext<C = Constants> extends CheckerContext<C> {
  /** Sends the solution one line. */
  send(...values: Line[]): void;
  /** Adds a line to the file that a checker judges afterwards. */
  record(...values: Line[]): void;
}

/** Returning nothing is full credit too. `fraction` is partial credit: from 0 to 1, or more with `extra_credit`. */
export type Ruling = boolean | { message?: string; fraction?: number };

/** `beatsJury` tells the setter that an output is better than the answer, and changes no score. */
type CheckerRuling = Ruling | { message?: string; fraction?: number; beatsJury?: boolean };

/** What helps `audit` and `stress` to find rare inputs. It changes neither validation nor pins. */
export interface SearchHints<C = Constants> {
  /** Words and integers that matter to the problem. */
  suggest?: (string | number | bigint)[];
  /** Makes a valid input to start from, as a generator does. No count in it should be far above `size`. */
  example?(context: { random: Random; size: number; constants: C }): Printable;
}

// Plain data, because an author's bundle and the worker that runs it each hold a copy of this library.
export interface InputDefinition<C = Constants> extends SearchHints<C> {
  ojpack: "input";
  run(input: Input, constants: C): void;
}

export interface GeneratorDefinition<C = Constants> {
  ojpack: "generator";
  run: ((context: GeneratorContext<C>) => Printable | Iterable<NamedInput>) | ((context: GeneratorContext<C>) => void);
}

export interface CheckerDefinition<C = Constants> {
  ojpack: "checker";
  run: RulingFunction<CheckerContext<C>, CheckerRuling>;
  equivalentTo?: string;
}

export interface InteractorDefinition<C = Constants> {
  ojpack: "interactor";
  run: RulingFunction<InteractorContext<C>>;
}

type RulingFunction<Context, Result = Ruling> =
  ((context: Context) => Result | undefined) | ((context: Context) => void);

export type ModuleDefinition = InputDefinition | GeneratorDefinition | CheckerDefinition | InteractorDefinition;

/** Describes the input once, to serve as its validator, random generator and shrinker. */
export function defineInput<C = Constants>(
  run: InputDefinition<C>["run"],
  hints: SearchHints<C> = {},
): InputDefinition<C> {
  checkOptions("defineInput", hints, ["suggest", "example"]);
  return { ojpack: "input", run, ...hints };
}

/** `run` returns one input, or yields many named ones. */
export function defineGenerator<C = Constants>(run: GeneratorDefinition<C>["run"]): GeneratorDefinition<C> {
  return { ojpack: "generator", run };
}

/** `run` accepts by returning. `equivalentTo` names a built-in checker for judges that cannot run this one. */
export function defineChecker<C = Constants>(
  run: CheckerDefinition<C>["run"],
  options: { equivalentTo?: string } = {},
): CheckerDefinition<C> {
  return { ojpack: "checker", run, ...options };
}

/** `run` talks to the solution, and accepts by returning. */
export function defineInteractor<C = Constants>(run: InteractorDefinition<C>["run"]): InteractorDefinition<C> {
  return { ojpack: "interactor", run };
}
