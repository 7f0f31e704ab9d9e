import { Cache } from "../../cache/cache.ts";
import { excerpt } from "../../judge/excerpt.ts";
import { answerIsAnOutput } from "../../judge/jury/checker.ts";
import { copyJury, type Jury } from "../../judge/jury/jury.ts";
import type { Rules, Validator } from "../../judge/jury/validator.ts";
import type { Services } from "../../judge/services.ts";
import { SolutionRunner, type TestRun } from "../../judge/solution-runner.ts";
import type { JudgeTest } from "../../judge/test.ts";
import type { Executable } from "../../languages/executable.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { Limits } from "../../model/problem.ts";
import type { Turn } from "../../sandbox/spec.ts";
import type { TestData } from "../data/answers.ts";
import type { Validators } from "../data/validators.ts";
import { type Candidate, testInputOf } from "./candidate.ts";
import type { Clock } from "./clock.ts";
import { QuickRuns, usesStreams } from "./repeat/quick-runs.ts";
import type { Repeater } from "./repeat/repeater.ts";

/**
 * Making and removing a fork's folders costs more than a small input's runs. So a fork that stored little passes its
 * folders on to the next fork.
 */
const REUSE = { times: 16, bytes: 2 ** 20 };

/** A scratch cache, with how much it has served. */
interface Store {
  cache: Cache;
  times: number;
  bytes: number;
}

/** Validates, answers and judges inputs under a clock, and leaves nothing of them in the cache. */
export class SearchRunner {
  readonly clock: Clock;
  readonly validators: Validators;
  /** Its cache is a scratch folder. */
  readonly services: Services;
  /** The package's own, which uses the lasting cache. */
  readonly #data: TestData;
  readonly #repeater: Repeater | undefined;
  /** By code and file; shared with its forks. */
  #warnings = new Map<string, Diagnostic>();
  /** Shared with its forks. */
  readonly #spareStores: Store[];
  /** Unset once it is discarded. */
  #store: Store | undefined;

  /** Without a repeater, every run starts a process. */
  constructor(data: TestData, clock: Clock, repeater?: Repeater, spareStores: Store[] = []) {
    const lasting = data.jury.services;
    this.#spareStores = spareStores;
    this.#store = spareStores.pop() ?? { cache: new Cache(lasting.cache.scratch.folder()), times: 0, bytes: 0 };
    this.clock = clock;
    this.services = { ...lasting, cache: this.#store.cache };
    this.validators = data.validators.using(this.services);
    this.#data = data;
    this.#repeater = repeater;
  }

  /** A runner with files of its own. They last until it is discarded, or the call ends. */
  fork(clock = this.clock): SearchRunner {
    const fork = new SearchRunner(this.#data, clock, this.#repeater, this.#spareStores);
    fork.#warnings = this.#warnings;
    return fork;
  }

  /** A search meets one fault again and again, so only the first of its kind is kept. */
  warn(warning: Diagnostic): void {
    const key = `${warning.code} ${warning.file}`;
    if (!this.#warnings.has(key)) this.#warnings.set(key, warning);
  }

  get warnings(): Diagnostic[] {
    return [...this.#warnings.values()];
  }

  /** The validator that describes the input, if one does. */
  get grammar(): Validator | undefined {
    return this.#data.validators.all.find(({ isGrammar }) => isGrammar);
  }

  get usesStreams(): boolean {
    return usesStreams(this.#data.jury);
  }

  get quick(): QuickRuns {
    return new QuickRuns(this.#jury(), this.clock, this.#repeater);
  }

  discard(): void {
    const store = this.#store;
    this.#store = undefined;
    if (!store) return;
    if (++store.times < REUSE.times && store.bytes < REUSE.bytes) this.#spareStores.push(store);
    else store.cache.scratch.discard(store.cache.root);
  }

  async isValid(candidate: Candidate, author?: Validator): Promise<boolean> {
    return (await this.validAmong([candidate], author)).length > 0;
  }

  /**
   * The candidates that every validator accepts, in order. `author` is the grammar that made them, so they already
   * follow its rules for their own group.
   */
  async validAmong(candidates: Candidate[], author?: Validator): Promise<Candidate[]> {
    const valid = new Set(candidates);
    for (const { input } of candidates) this.#count(input);
    for (const context of new Set(candidates.map(({ context }) => context))) {
      for (const rules of context.rules) {
        for (const validator of this.validators.all) {
          if (validator.program.path === author?.program.path && rules === context.rules[0]) continue;
          const left = [...valid].filter((candidate) => candidate.context === context);
          for (const candidate of await this.#rejectedBy(validator, rules, left)) valid.delete(candidate);
        }
      }
    }
    return [...valid];
  }

  /** Makes a test of a candidate, with a trusted solution's output as its answer. Usable where the ruling is AC. */
  answer(solver: Executable, candidate: Candidate, limits: Limits, onStart?: Turn["onStart"]): Promise<TestRun> {
    return this.#inTime((signal) =>
      new SolutionRunner(this.#jury(), solver, { limits }).answer(testInputOf(candidate), { signal, onStart }),
    );
  }

  /** With the `onStart` of a step's turn, brief runs go to a runner in series. */
  judge(solution: Executable, test: JudgeTest, limits: Limits, onStart?: Turn["onStart"]): Promise<TestRun> {
    return this.#inTime((signal) =>
      new SolutionRunner(this.#jury(), solution, { limits }).judge(test, { signal, onStart }),
    );
  }

  /** An ICPC package's answers may hold more than an output does, so a solution's output may not serve as one. */
  async acceptsOwnAnswer(test: JudgeTest): Promise<boolean> {
    // With passes, an output became the answer only after the trusted solution was judged against it.
    if (this.#data.jury.problem.passes) return true;
    const { verdict, message } = await this.#jury().checker.check(test, test.answer);
    if (verdict === "AC") return true;
    const cause = `the checker does not accept a trusted solution's output as the answer to this input (${verdict}: ${message})`;
    this.warn(warning("unusable-answer", `${cause}, so the input was skipped:\n${excerpt(test.input)}`));
    return false;
  }

  /** Whether a failure on a new input might come from its answer file, which a solution wrote or which is empty. */
  async blamesAnswer({ test, ruling }: TestRun): Promise<boolean> {
    const { checker, programs } = this.#data.jury;
    // Where answers are plain outputs, JE is a real fault of the checker or the reference.
    const isPlain = !programs.interactor && answerIsAnOutput(checker);
    const isInDoubt = ruling.verdict === "WA" || (ruling.verdict === "JE" && !isPlain);
    return isInDoubt && !(await this.acceptsOwnAnswer(test));
  }

  async #rejectedBy(validator: Validator, rules: Rules, candidates: Candidate[]): Promise<Candidate[]> {
    const inputs = candidates.map(({ input }) => input);
    const validity = await this.quick.validity(validator, inputs, rules);
    const open = [...inputs.entries()].filter(([place]) => validity[place] === undefined);
    await this.services.sandbox.map(open, async ([place, input]) => {
      this.clock.check();
      validity[place] = (await validator.validate(input, rules)).kind === "valid";
    });
    return candidates.filter((_, place) => !validity[place]);
  }

  /** A copy for each run, so that a checker that hangs on one output still judges the others. */
  #jury(): Jury {
    return copyJury(this.#data.jury, this.services);
  }

  async #inTime(run: (signal: AbortSignal) => Promise<TestRun>): Promise<TestRun> {
    this.clock.check();
    const result = await run(this.clock.signal);
    this.#count(result.test.input, result.execution.output);
    this.clock.check();
    return result;
  }

  #count(...files: Content[]): void {
    if (this.#store) for (const { size } of files) this.#store.bytes += size;
  }
}
