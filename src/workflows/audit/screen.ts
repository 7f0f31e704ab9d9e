import { keyOf, type Mutant } from "../../languages/mutants/mutant.ts";
import { runSchema } from "../../languages/mutants/run-schema.ts";
import { compileSchema, type Schema } from "../../languages/mutants/schema.ts";
import type { Limits } from "../../model/problem.ts";
import { testInputOf } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import type { Explored } from "../search/explore/explorer.ts";
import { HeldContent } from "../search/held-content.ts";
import type { SearchRunner } from "../search/runner.ts";
import { isNative, type MutantRunner } from "./mutant-runner.ts";
import type { Original } from "./original.ts";

export interface Screened extends Explored {
  /** The numbers of the mutants that fail on it, of those that were tried. */
  kills?: number[];
  /** The share of a panel of mutants that fail on it. */
  strength?: number;
}

/** A mutant that has failed this many times is not tried again. */
const ENOUGH_KILLS = 12;
/** The first inputs that kill a mutant are places to search from. */
const KILLS_TO_KEEP = 3;
/**
 * In branches of the reference: what trying the mutants on one input may cost, what starting one costs, and what each
 * whole block of the memory that every run fills adds to that.
 */
const COST = { input: 6_000_000, start: 40_000, block: 500_000 };
const BLOCK_KIB = 16 * 1024;
/** A mutant that has run this often without failing is tried half as often, and so on. */
const PATIENCE = 60;
/** A mutant that nearly all inputs kill tells them apart no better than none. Measuring may cost a few times as much. */
const PANEL = { size: 48, mostRate: 0.6, costFactor: 3 };
/** Asking the checker about another right answer costs as much as this many runs. */
const CHECK_COST = 10;

/** Of `--time`. After that, the search starts without the mutants. */
const COMPILING_SHARE = 0.2;

type Result = "fails" | "passes" | "other answer";

interface Tally {
  /** The inputs on which it was wanted, and what those that reached it have cost, in runs. */
  tries: number;
  spent: number;
  kills: number;
}

/** Tries the mutants quickly, to find the inputs that kill mutants which few other inputs kill. It gives no verdict. */
export class Screen {
  readonly #schema: Schema;
  readonly #limits: Limits;
  readonly #tallies: Tally[];
  #turn = 0;
  #leastKiB: number | undefined;

  constructor(schema: Schema, limits: Limits) {
    this.#schema = schema;
    this.#limits = limits;
    this.#tallies = schema.mutants.map(() => ({ tries: 0, spent: 0, kills: 0 }));
  }

  /** The same inputs with their kills. An input that is among the first to kill a mutant gets a feature for that. */
  async examine(runner: SearchRunner, inputs: Explored[]): Promise<Screened[]> {
    const jobs = inputs.map((explored) => ({ explored, wanted: this.#choose(explored) }));
    const results = await runner.services.sandbox.each(jobs, ({ explored, wanted }) =>
      this.#run(runner, explored, wanted),
    );
    runner.clock.check();
    return jobs.map(({ explored, wanted }, place) => {
      const kills: number[] = [];
      const features = [...explored.behaviour.features];
      for (const number of wanted) {
        const tally = this.#tallies[number] as Tally;
        const result = results[place]?.get(number);
        tally.tries++;
        tally.spent += result === "other answer" ? CHECK_COST : Number(result !== undefined);
        if (result !== "fails") continue;
        kills.push(number);
        if (++tally.kills <= KILLS_TO_KEEP) features.push(`kill ${number} ${tally.kills}`);
      }
      return { ...explored, kills, behaviour: { ...explored.behaviour, features } };
    });
  }

  /** The hardest mutants that some input has killed, as many as can be tried on a small input. */
  choosePanel(): number[] {
    const rates = this.killRates;
    return [...rates.keys()]
      .filter((number) => (rates[number] as number) > 0 && (rates[number] as number) < PANEL.mostRate)
      .sort((a, b) => (rates[a] as number) - (rates[b] as number))
      .slice(0, Math.min(PANEL.size, this.#affordable(0)));
  }

  /** Tries a whole panel on each input that is not too costly for that, and sets its strength. */
  async measure(runner: SearchRunner, inputs: Screened[], panel: number[]): Promise<void> {
    const cheap = inputs.filter(({ behaviour }) => PANEL.costFactor * this.#affordable(behaviour.work) >= panel.length);
    const results = await runner.services.sandbox.each(cheap, (one) => this.#run(runner, one, panel));
    runner.clock.check();
    for (const [place, one] of cheap.entries()) {
      const kills = panel.filter((number) => results[place]?.get(number) === "fails");
      one.kills = [...new Set([...(one.kills ?? []), ...kills])];
      one.strength = kills.length / panel.length;
    }
  }

  /** By a mutant's number, the share of the inputs on which it fails. */
  get killRates(): number[] {
    return this.#tallies.map(({ kills, tries }) => kills / (tries + 1));
  }

  /** The keys of the mutants that fail on these inputs. */
  killedBy(inputs: Screened[]): Set<string> {
    return new Set(
      inputs.flatMap(({ kills = [] }) => kills.map((number) => keyOf(this.#schema.mutants[number] as Mutant))),
    );
  }

  /** Chooses as many mutants as the input's work allows. The mutants take turns. */
  #choose({ behaviour: { work } }: Explored): number[] {
    const turn = this.#turn++;
    const due = this.#tallies.flatMap(({ kills, spent }, number) => {
      const every = 1 + Math.floor(spent / PATIENCE / (kills + 1));
      return kills < ENOUGH_KILLS && (turn + number) % every === 0 ? number : [];
    });
    const most = this.#affordable(work);
    const first = due.length > most ? (turn * most) % due.length : 0;
    return [...due.slice(first), ...due.slice(0, first)].slice(0, most);
  }

  /** How many mutants can be tried on an input. */
  #affordable(work: number): number {
    const start = COST.start + COST.block * Math.floor((this.#leastKiB ?? 0) / BLOCK_KIB);
    return Math.floor(COST.input / (start + work));
  }

  /** The result of each wanted mutant that the input reaches. */
  async #run(runner: SearchRunner, { candidate, behaviour }: Explored, wanted: number[]): Promise<Map<number, Result>> {
    const results = new Map<number, Result>();
    if (wanted.length === 0 || !behaviour.answer) return results;
    runner.clock.check();
    const { sandbox, cache } = runner.services;
    const { original, mutants, memoryKiB } = await runSchema({ sandbox, scratch: cache.scratch }, this.#schema, {
      stdin: candidate.input.location,
      wanted: new Set(wanted),
      steps: behaviour.work,
      memoryKiB: this.#limits.memoryKiB,
      signal: runner.clock.signal,
    });
    if (original !== undefined) this.#leastKiB = Math.min(this.#leastKiB ?? Infinity, memoryKiB);
    const test = { ...testInputOf(candidate), answer: behaviour.answer };
    const others = [...new Set(mutants.values())].filter(
      (output): output is string => output !== undefined && output !== original,
    );
    const accepted = await runner.quick.accepts(
      others.map(() => test),
      others.map((output) => ({ output: new HeldContent(cache.blobs, Buffer.from(output, "latin1")) })),
    );
    for (const [number, output] of mutants) {
      if (output !== undefined && output === original) results.set(number, "passes");
      else results.set(number, output !== undefined && accepted[others.indexOf(output)] ? "other answer" : "fails");
    }
    return results;
  }
}

/** Undefined unless there is a grammar, and the reference is C or C++ on the standard streams. */
export async function openScreen(
  original: Original,
  { search, limits }: MutantRunner,
  timeMs: number,
): Promise<Screen | undefined> {
  if (!isNative(original.executable) || original.mutants.length === 0 || !search.usesStreams || !search.grammar)
    return undefined;
  const schema = await new Clock(timeMs * COMPILING_SHARE).within(() =>
    compileSchema(original.text, original.executable.language, original.compileText),
  );
  return schema && new Screen(schema, limits);
}
