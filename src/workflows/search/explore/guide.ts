import type { Dictionary } from "../../../authoring/explore/edits.ts";
import type { TestRun } from "../../../judge/solution-runner.ts";
import type { Executable } from "../../../languages/executable.ts";
import { readTrace, withTrace } from "../../../languages/mutants/trace.ts";
import type { Content } from "../../../model/judgement.ts";
import type { Limits, Program } from "../../../model/problem.ts";
import type { OpenPackage } from "../../open-package.ts";
import type { Candidate, KnownInputs } from "../candidate.ts";
import { openChangeable } from "../changed-copy.ts";
import type { SearchRunner } from "../runner.ts";
import { describeAnswer } from "./answer-kind.ts";
import { gatherDictionary, type ProblemWords } from "./dictionary.ts";

/** A program that takes this many steps on every input, as for a sieve, is as slow to start as an interpreter. */
const SLOW_STEPS = 3_000_000;

/** Something that sets an input apart: a number for a branch, or a text for anything else. */
export type Feature = number | string;

/** What a program did on an input. */
export interface Behaviour {
  /** The kind of answer, for people: "impossible", "0", "a number". */
  kind: string;
  features: Feature[];
  branches: number[];
  /** Steps where the program is traced, else the input's bytes. Infinite where the time ran out. */
  work: number;
  /** Unset where the program failed. */
  answer?: Content;
}

/** The program whose runs tell a search which inputs are worth keeping. */
export class Guide {
  readonly dictionary: Dictionary;
  readonly #executable: Executable;
  readonly #limits: Limits;
  readonly #words: Set<string>;
  #leastSteps = Infinity;

  constructor(executable: Executable, limits: Limits, { printed, ...dictionary }: ProblemWords) {
    this.dictionary = dictionary;
    this.#executable = executable;
    this.#limits = limits;
    this.#words = new Set(printed);
  }

  /** Whether a search can afford many runs. Steps decide and not time, so that a search repeats. */
  get isQuick(): boolean {
    const isNative = ["c", "cpp"].includes(this.#executable.language);
    return isNative && !(this.#leastSteps > SLOW_STEPS && this.#leastSteps < Infinity);
  }

  /** Whether its runs so far have reported their steps. */
  get isTraced(): boolean {
    return this.#leastSteps < Infinity;
  }

  /** The work that depends on the input, without what every run does, such as a sieve. */
  extraWork({ work, branches }: Behaviour): number {
    return branches.length > 0 ? work - this.#leastSteps + 100 : work;
  }

  /** Undefined if the program fails in any way other than a time-out. */
  async #observe(runner: SearchRunner, candidate: Candidate): Promise<Behaviour | undefined> {
    const run = await runner.answer(this.#executable, candidate, this.#limits);
    if (run.ruling.verdict === "TLE") return { kind: "none in time", features: [], branches: [], work: Infinity };
    return run.ruling.verdict === "AC" ? this.describe(run) : undefined;
  }

  /** As `#observe`, for each candidate. Many small inputs share one process. */
  async observeAll(runner: SearchRunner, candidates: (Candidate | undefined)[]): Promise<(Behaviour | undefined)[]> {
    const runs = await runner.quick.answers(this.#executable, candidates, this.#limits);
    const behaviours = runs.map((run) => run && this.describe(run));
    const open = [...candidates.entries()].filter(([place]) => !runs[place]);
    await runner.services.sandbox.map(open, async ([place, candidate]) => {
      behaviours[place] = candidate && (await this.#observe(runner, candidate));
    });
    return behaviours;
  }

  describe({ test, execution }: Pick<TestRun, "test"> & Partial<TestRun>): Behaviour {
    const {
      counted = [],
      branches = [],
      steps = test.input.size,
    } = readTrace(execution?.measurement.stderr ?? "") ?? {};
    if (branches.length > 0) this.#leastSteps = Math.min(this.#leastSteps, steps);
    const { kind, traits } = describeAnswer(test.answer, this.#words);
    // Each larger input with a rare answer is kept, and so can grow further.
    const size = `size ${Math.floor(Math.log2(test.input.size + 1))} ${kind}`;
    return {
      kind,
      features: [...counted, `answer ${kind}`, size, ...traits],
      branches,
      work: steps,
      answer: test.answer,
    };
  }
}

/** A C, C++ or Python program of one file is compiled again, to count its branches. Any other shows only its answers. */
export async function openGuide(
  opened: OpenPackage,
  { program, executable, limits }: { program: Program; executable: Executable; limits: Limits },
  knownInputs: KnownInputs,
): Promise<Guide> {
  const changeable = openChangeable(opened, program);
  const dictionary = gatherDictionary(opened.problem, knownInputs, String(changeable?.source ?? ""));
  const traced = changeable && withTrace(changeable.source, executable.language);
  const compiled = traced && (await changeable.compile(traced.contents, traced.flags));
  return new Guide(compiled ?? executable, limits, dictionary);
}
