import { Random } from "../../authoring/random/random.ts";
import { sum } from "../../model/sum.ts";
import { distinct } from "../search/candidate.ts";
import { essenceOf } from "../search/explore/answer-kind.ts";
import type { Explored } from "../search/explore/explorer.ts";
import type { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { Guide } from "../search/explore/guide.ts";
import { drawLarge, type LargeInput, type LargeInputs, type LargePlan } from "../search/explore/large-inputs.ts";
import type { Theme } from "../search/explore/themes.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { Budget } from "./budget.ts";
import type { MutantRunner, Probe } from "./mutant-runner.ts";

/** The large inputs' shares of a suite's tests and bytes, and the first and each next input's share of what is left. */
const SHARE = { tests: 0.45, bytes: 0.97, first: 0.4, next: 1 / 9 };
const DRAWS_A_ROUND = 5;
/** Without `--fix`, only this many large inputs are drawn, to try the mutants on. */
export const LARGE_PROBES = 5;
/** If the reference needs more than this share of its time limit on a test, its verdict there depends on luck. */
const MOST_TIME_SHARE = 0.8;
/** So many inputs may share an answer. Of more, so many are replaced at most, and it stops after so many tries in vain. */
const ALIKE = { allowed: 6, replaced: 10, inVain: 6 };
/** Of the input that it replaces. */
const LEAST_SIZE = 0.25;

/** The reference has answered it in time. */
export type Large = Explored & { candidate: LargeInput; probe: Probe };

interface Slot {
  large: Large;
  mostBytes: number;
  essence: string;
}

interface Tools {
  runner: MutantRunner;
  guide: Guide;
  inputs: GrammarInputs;
  planner: LargeInputs;
}

/** Finds one context's large inputs. */
export class LargeSearch {
  readonly #tools: Tools;
  readonly #slots: Slot[] = [];

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  /** The most telling first. */
  get found(): Large[] {
    return this.#slots.flatMap(({ large }) => large);
  }

  async drawThemes(own: SearchRunner, themes: Theme[], budget: Budget, fix: boolean): Promise<void> {
    const wanted = themes.slice(0, Math.max(LARGE_PROBES, fix ? Math.floor(budget.tests * SHARE.tests) : 0));
    let bytesLeft = budget.bytes * SHARE.bytes;
    const draw = async (place: number, mostBytes: number): Promise<number> => {
      const slot = await this.#draw(own, await this.#tools.planner.plan(own, wanted[place] as Theme, place), mostBytes);
      if (slot) this.#slots[place] = slot;
      return slot?.large.candidate.input.size ?? 0;
    };
    bytesLeft -= await draw(0, bytesLeft * SHARE.first);
    // Draws of one round run side by side. What they leave unused goes to the next round.
    for (let first = 1; first < wanted.length; first += DRAWS_A_ROUND) {
      const shares = wanted.slice(first).map((_, place) => (1 - SHARE.next) ** place);
      const total = fix ? sum(shares) : 1 / SHARE.next;
      const sizes = await own.services.sandbox.each([...shares.slice(0, DRAWS_A_ROUND).entries()], ([place, share]) =>
        draw(first + place, Math.floor((bytesLeft * share) / total)),
      );
      bytesLeft -= sum(sizes);
    }
  }

  /**
   * Where many inputs have one answer, it is usually a trivial one, such as "impossible". The last of them give way to
   * inputs with other answers.
   */
  async varyAnswers(own: SearchRunner, budget: Budget, seed: number): Promise<void> {
    const random = new Random(seed);
    for (let [replaced, inVain] = [0, 0]; replaced < ALIKE.replaced && inVain < ALIKE.inVain; ) {
      const slots = this.#slots.filter(Boolean);
      const countOf = (essence: string): number => slots.filter((one) => one.essence === essence).length;
      const most = Math.max(ALIKE.allowed + 1, ...slots.map(({ essence }) => countOf(essence)));
      const old = slots.findLast(({ essence }) => countOf(essence) === most);
      if (!old) return;
      const isRare = (essence: string): boolean => countOf(essence) < ALIKE.allowed;
      const isLarge = (one: Slot): boolean => sizeOf(one) >= LEAST_SIZE * sizeOf(old);
      const rare = slots.filter((one) => isRare(one.essence) && isLarge(one));
      const models = distinct(random.shuffle(rare), ({ essence }) => essence).map(
        ({ large }) => large.candidate.choice.pins,
      );
      const plan = await this.#tools.planner.planRare(own, random, models, (answer) => isRare(essenceOf(answer)));
      const room = budget.bytes * SHARE.bytes - sum(slots.map(sizeOf)) + sizeOf(old);
      const slot = await this.#draw(own, plan, Math.min(old.mostBytes, room));
      const hashes = slots.map(({ large }) => large.candidate.input.hash);
      const isBetter =
        slot && isRare(slot.essence) && isLarge(slot) && !hashes.includes(slot.large.candidate.input.hash);
      if (isBetter) this.#slots[this.#slots.indexOf(old)] = slot;
      [replaced, inVain] = isBetter ? [replaced + 1, 0] : [replaced, inVain + 1];
    }
  }

  async #draw(own: SearchRunner, plan: LargePlan | undefined, mostBytes: number): Promise<Slot | undefined> {
    const { runner, guide, inputs } = this.#tools;
    const candidate = plan && (await drawLarge(own, inputs, plan, mostBytes));
    if (!candidate) return undefined;
    const probe = runner.toProbe(candidate);
    const answered = await probe.answered();
    own.clock.check();
    if (!answered || answered.cpuMs > MOST_TIME_SHARE * runner.referenceTimeMs) return undefined;
    const large = { candidate, probe, behaviour: guide.describe(answered) };
    return { large, mostBytes, essence: essenceOf(answered.test.answer) };
  }
}

function sizeOf({ large }: Slot): number {
  return large.candidate.input.size;
}
