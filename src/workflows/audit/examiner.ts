import { Random } from "../../authoring/random/random.ts";
import type { Executable } from "../../languages/executable.ts";
import { keyOf, type Mutant, type MutationKind } from "../../languages/mutants/mutant.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Verdict } from "../../model/judgement.ts";
import type { Progress } from "../progress.ts";
import { hasFailed, type MutantRun, type MutantRunner, type Probe } from "./mutant-runner.ts";
import type { Original } from "./original.ts";
import { makeProbes, type NewInputs, type TestProbe } from "./probes.ts";
import type { Screen } from "./screen.ts";

/** Tests miss these most often, so they go first in case the time runs out. */
const FIRST: MutationKind[] = ["narrower type", "smaller array"];

/** A mutant that passes every test, and fails on a valid input. */
export interface ExposedMutant {
  kind: "hole";
  mutant: Mutant;
  executable: Executable;
  /** The run that shows it. */
  run: MutantRun;
}

export type MutantOutcome =
  ExposedMutant | { kind: "killed"; verdict: Verdict } | { kind: "possibly equivalent" } | { kind: "does not compile" };

/** A mutant that has passed the tests. */
interface Survivor {
  kind: "survivor";
  mutant: Mutant;
  executable: Executable;
}

interface TestRecord {
  test: TestProbe;
  kills: number;
  runs: number;
}

/** Decides the outcome of each mutant. */
export class Examiner {
  /** How many new inputs there are, once they are made. */
  probeCount = 0;
  readonly #runner: MutantRunner;
  readonly #original: Original;
  readonly #screen: Screen | undefined;
  readonly #records: TestRecord[];

  constructor(runner: MutantRunner, original: Original, tests: TestProbe[], screen: Screen | undefined) {
    this.#screen = screen;
    this.#runner = runner;
    this.#original = original;
    this.#records = tests.map((test) => ({ test, kills: 0, runs: 0 }));
  }

  /** A mutant for which the time ran out has no outcome. */
  async examineAll(newInputs: NewInputs, progress: Progress): Promise<Map<Mutant, MutantOutcome | undefined>> {
    const { mutants } = this.#original;
    const { clock, services } = this.#runner.search;
    // Made while the first mutants run. An error reaches whoever waits for them.
    const probes = this.#makeProbes(newInputs);
    probes.catch(() => {});
    progress.expect("search", mutants.length);
    const examine = async (mutant: Mutant): Promise<MutantOutcome> => {
      const tested = await this.#test(mutant);
      return tested.kind === "survivor" ? this.#probe(tested, await probes) : tested;
    };
    // In a random order, so that an audit that runs out of time has seen all parts of the source.
    const [byTests, byNew] = (["stored", "small"] as const).map((part) =>
      this.#screen?.killedBy(newInputs.findings.flatMap((findings) => findings[part])),
    );
    const isLikelyHole = (mutant: Mutant): boolean =>
      Boolean(byNew?.has(keyOf(mutant)) && !byTests?.has(keyOf(mutant)));
    const urgency = (mutant: Mutant): number => (FIRST.includes(mutant.kind) ? 2 : Number(isLikelyHole(mutant)));
    const ordered = new Random(1).shuffle(mutants).sort((a, b) => urgency(b) - urgency(a));
    const outcomes = await services.sandbox.each(ordered, (mutant) =>
      clock.within(() => examine(mutant)).finally(() => progress.advance("search")),
    );
    return new Map(ordered.map((mutant, index) => [mutant, outcomes[index]]));
  }

  async #makeProbes(newInputs: NewInputs): Promise<Probe[]> {
    const tests = this.#records.map(({ test }) => test);
    await this.#runner.prepareBatches(tests);
    const probes = await makeProbes(this.#runner, this.#original, tests, newInputs);
    this.probeCount = probes.length;
    return probes;
  }

  async #test(mutant: Mutant): Promise<MutantOutcome | Survivor> {
    const executable = await this.#original.compile(mutant);
    if (!executable) return { kind: "does not compile" };
    if (executable.id === this.#original.executable.id) return { kind: "possibly equivalent" };
    // The tests that have killed most for their time go first.
    const worth = ({ test, kills, runs }: TestRecord): number => (kills + 0.5) / (runs + 1) / (test.cpuMs + 2);
    const records = this.#records.toSorted((a, b) => worth(b) - worth(a));
    const tests = records.map(({ test }) => test);
    const rest = tests.slice(1).sort((a, b) => Number(!a.expected) - Number(!b.expected));
    // Most mutants fail the first test, and so need no batch.
    for (const part of [tests.slice(0, 1), rest]) {
      const { value: failure } = await this.#runner.failures(executable, part).next();
      if (!failure) continue;
      for (const record of records.slice(0, records.findIndex(({ test }) => test === failure.probe) + 1)) {
        record.runs++;
        record.kills += Number(record.test === failure.probe);
      }
      return this.#killedBy(failure);
    }
    return { kind: "survivor", mutant, executable };
  }

  async #probe({ mutant, executable }: Survivor, probes: Probe[]): Promise<MutantOutcome> {
    for await (const failure of this.#runner.failures(executable, await this.#runner.notPassed(executable, probes))) {
      if (!(await this.#runner.showsHole(executable, failure))) continue;
      // A pass in a batch is not certain, so those tests now run for real.
      for (const { test } of this.#records.filter(({ test }) => test.expected)) {
        const run = await this.#runner.run(executable, test);
        if (hasFailed(run)) return this.#killedBy(run);
      }
      return { kind: "hole", mutant, executable, run: failure };
    }
    return { kind: "possibly equivalent" };
  }

  #killedBy({ test, ruling: { verdict, message } }: MutantRun): MutantOutcome {
    if (verdict === "JE") {
      this.#runner.search.warn(
        warning("jury-failed", `a mutant gets JE on ${test.name}, not a verdict of its own: ${message}`),
      );
    }
    return { kind: "killed", verdict };
  }
}
