import { classify, classifyStaticData, type TestLimits } from "../../../judge/classify.ts";
import { readTestlibRuling } from "../../../judge/jury/conventions.ts";
import type { Jury } from "../../../judge/jury/jury.ts";
import type { JuryProgram } from "../../../judge/jury/program.ts";
import { acceptsInput, argumentsFor, type Rules, type Validator } from "../../../judge/jury/validator.ts";
import { outputLimit, SolutionRunner, type TestRun } from "../../../judge/solution-runner.ts";
import type { JudgeTest } from "../../../judge/test.ts";
import type { Executable } from "../../../languages/executable.ts";
import type { Content } from "../../../model/judgement.ts";
import type { Limits } from "../../../model/problem.ts";
import { type Candidate, testInputOf } from "../candidate.ts";
import type { Clock } from "../clock.ts";
import { bytesOf, HeldContent } from "../held-content.ts";
import { pathOfFile, type RunRequest } from "./frames.ts";
import { canRepeat, type Repeated, type RepeatedRun, type Repeater } from "./repeater.ts";

/** What an ICPC checker may write without changing its verdict. */
const FEEDBACK_FILES = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt", "diffposition.txt"];
/** On a larger file, starting a process is a small part of a run. */
const MOST_BYTES = 2 ** 16;
const NOTHING = Buffer.alloc(0);

type Maybe<Item> = Item | undefined;

/**
 * Shortcuts for batches of small inputs. Each gives a result only where a run went well. Where it gives none, the
 * caller must take the ordinary way, so no failure is ever decided here.
 */
export class QuickRuns {
  readonly #jury: Jury;
  readonly #clock: Clock;
  readonly #repeater: Maybe<Repeater>;

  constructor(jury: Jury, clock: Clock, repeater: Maybe<Repeater>) {
    this.#jury = jury;
    this.#clock = clock;
    this.#repeater = repeater;
  }

  /** Whether a solution's runs may take the shortcut. It does not depend on timing, so a search may plan by it. */
  serves(solution: Executable): boolean {
    return this.#repeater !== undefined && usesStreams(this.#jury) && canRepeat(solution);
  }

  /** Like `SearchRunner.answer`. */
  async answers(solver: Executable, candidates: Maybe<Candidate>[], limits: Limits): Promise<Maybe<TestRun>[]> {
    const inputs = candidates.map((candidate) => candidate?.input);
    const executions = await this.executions(solver, inputs, limits);
    return candidates.map((candidate, place) => {
      const execution = executions[place];
      if (!candidate || !execution) return undefined;
      return { test: { ...testInputOf(candidate), answer: execution.output }, execution, ruling: { verdict: "AC" } };
    });
  }

  /** For each test, true if the solution gets AC on it. False says nothing. */
  async screen(solution: Executable, tests: Maybe<JudgeTest>[], limits: Limits): Promise<boolean[]> {
    const inputs = tests.map((test) => test?.input);
    return this.accepts(tests, await this.executions(solution, inputs, limits));
  }

  /** The runs that exit with 0 within the limits. */
  async executions(
    executable: Executable,
    inputs: Maybe<Content>[],
    given: Limits,
  ): Promise<Maybe<TestRun["execution"]>[]> {
    if (!this.serves(executable)) return inputs.map(() => undefined);
    const scaled = new SolutionRunner(this.#jury, executable, { limits: given }).limits;
    const limits: TestLimits = { ...scaled, outputBytes: outputLimit(given, { answer: { size: 0 } } as JudgeTest) };
    const { timeMs, memoryKiB, outputBytes } = limits;
    if (this.#jury.problem.policy.countsStaticMemory && classifyStaticData(executable.staticKiB, limits))
      return inputs.map(() => undefined);
    const bounds = { cpuMs: timeMs, wallMs: timeMs + 1000, memoryKiB, outputBytes };
    const spec = { ...executable.launch(memoryKiB), profile: "solution" as const, limits: bounds };
    const calls = inputs.map((input) => callOn([input]));
    return (await this.#repeat({ executable, spec }, calls)).map((run) =>
      run && !classify(run, limits, executable.ranOutOfMemory(run))
        ? { measurement: run, output: this.#hold(run.output) }
        : undefined,
    );
  }

  /** For each test, true if the package's checker accepts the output of its run. */
  async accepts(tests: Maybe<JudgeTest>[], executions: Maybe<{ output: Content }>[]): Promise<boolean[]> {
    const { checker, services } = this.#jury;
    const outputs = executions.map((execution) => execution?.output);
    const quickly = checker.program ? await this.#check(checker.program, tests, outputs) : [];
    const isPlain = (test: JudgeTest, output: Content): boolean => !checker.program && output.hash === test.answer.hash;
    const accepted = tests.map((test, place) => {
      const output = outputs[place];
      return Boolean(test && output && (quickly[place] ?? isPlain(test, output)));
    });
    const open = [...tests.keys()].filter(
      (place) => tests[place] && outputs[place] && !accepted[place] && quickly[place] === undefined,
    );
    await services.sandbox.map(open, async (place) => {
      this.#clock.check();
      const { verdict, points, fraction } = await checker.check(tests[place] as JudgeTest, outputs[place] as Content);
      accepted[place] = verdict === "AC" && (points ?? fraction) === undefined;
    });
    return accepted;
  }

  /** For each input, whether a validator accepts it. */
  async validity({ program, isGrammar }: Validator, inputs: Content[], rules: Rules): Promise<Maybe<boolean>[]> {
    const calls = inputs.map((input) => callOn([input]));
    if (isGrammar) {
      const small = calls.flatMap((call) => call?.files ?? []);
      if (small.length < 2) return [];
      const reply = await program.ask((worker, signal) => worker.validateAll(small, rules.constants, signal));
      return "value" in reply ? spread(calls, reply.value) : [];
    }
    const spec = program.spec({ args: argumentsFor(program, rules) });
    const runs = await this.#repeat({ executable: program.executable, spec }, calls);
    return runs.map((run) => run && acceptsInput(program, run));
  }

  /** What a generator prints for each list of words: its arguments, then variables. */
  async generated(program: JuryProgram, args: string[], wordLists: string[][]): Promise<Maybe<Content>[]> {
    const calls = wordLists.map((words) => ({ words, files: [NOTHING] }));
    const runs = await this.#repeat({ executable: program.executable, spec: program.spec({ args }) }, calls);
    const printed = runs.map((run) => (run?.exitCode === 0 ? this.#hold(run.output) : undefined));
    // It may seed itself from its process id or an address, which differ only between processes.
    return new Set(printed.flatMap((one) => one?.hash ?? [])).size > 1 ? printed : [];
  }

  /** Whether a checker program gives plain AC. Tests with arguments of their own are left out. */
  async #check(program: JuryProgram, tests: Maybe<JudgeTest>[], outputs: Maybe<Content>[]): Promise<Maybe<boolean>[]> {
    const { tool, executable } = program;
    const isIcpc = tool.convention === "icpc";
    if (!isIcpc && tool.convention !== "testlib") return [];
    const checkerArgs = tests.find(Boolean)?.checkerArgs ?? [];
    const calls = tests.map((test, place) =>
      test && JSON.stringify(test.checkerArgs ?? []) === JSON.stringify(checkerArgs)
        ? callOn([outputs[place], test.input, test.answer])
        : undefined,
    );
    const [output, input, answer] = [0, 1, 2].map(pathOfFile) as [string, string, string];
    const files = isIcpc ? [input, answer, "./"] : [input, output, answer];
    const spec = program.spec({ args: [...files, ...tool.args, ...checkerArgs] });
    const runs = await this.#repeat({ executable, spec, leftovers: FEEDBACK_FILES }, calls);
    const isAccepted = (run: RepeatedRun): boolean =>
      isIcpc ? run.exitCode === 42 : run.exitCode === 0 && readTestlibRuling(run, "c", tool).verdict === "AC";
    return runs.map((run) => (run && isAccepted(run)) || undefined);
  }

  async #repeat(program: Repeated, calls: Maybe<RunRequest>[]): Promise<Maybe<RepeatedRun>[]> {
    this.#clock.check();
    const wanted = calls.filter((call) => call !== undefined);
    const runs = await this.#repeater?.run(program, wanted, this.#clock.signal);
    this.#clock.check();
    return spread(calls, runs ?? []);
  }

  #hold(bytes: Buffer): Content {
    return new HeldContent(this.#jury.services.cache.blobs, bytes);
  }
}

export function usesStreams({ problem: { io, interactor, passes } }: Jury): boolean {
  return !interactor && !passes && !io.input && !io.output;
}

/** Unset where a file is missing or large. */
function callOn(files: Maybe<Content>[]): Maybe<RunRequest> {
  const isSmall = (file: Maybe<Content>): file is Content => file !== undefined && file.size <= MOST_BYTES;
  return files.every(isSmall) ? { files: files.map(bytesOf) } : undefined;
}

/** Puts the results of the items that are set at those items' places. */
function spread<Result>(items: unknown[], results: Result[]): Maybe<Result>[] {
  let next = 0;
  return items.map((item) => (item ? results[next++] : undefined));
}
