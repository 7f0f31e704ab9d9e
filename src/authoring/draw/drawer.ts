import { type Grammar, runGrammar } from "../grammar/grammar.ts";
import type { Sum } from "../grammar/input.ts";
import type { Integer } from "../grammar/integers.ts";
import type { Plan, Structure } from "../grammar/source.ts";
import { type Meaning, RejectedDraw, Writer } from "../grammar/writer.ts";
import type { Alphabet } from "../text/alphabet.ts";
import type { Chooser, Frame } from "./chooser.ts";
import { Marks } from "./marks.ts";
import { Corrected, drawPlan } from "./plans.ts";

/** The attempt must start again, with a count that has just been capped. */
class Restart {}

/** The input has passed the options' `mostBytes`. */
export class TooLarge extends Error {}

/** No attempt has met the grammar's conditions. */
export class NoValidInput extends Error {}

/** A count is lowered until its span holds no more values than this. A pinned one is lowered only if the pin is loose. */
const SPAN_BUDGET = { free: 3_000_000, pinned: 10_000_000 };
const ELEMENT_TRIES = 40;
const INPUT_TRIES = 200;
/** These two limits make an impossible request fail within a second or two. */
const SPARE_REJECTIONS = 50_000;
const WASTED_VALUES = 20_000_000;
/** A search has other inputs to try, so its draws may waste only so many values, and so many more for each that stands. */
const SEARCH_WASTE = { values: 1_000_000, each: 10 };

/** Draws one input at random. `flaw` may refuse a finished one, with a reason. */
export class Drawer extends Writer {
  private readonly frames: Frame[];
  private readonly spent: { sum: { total: number }; amount: number }[] = [];
  private readonly marks = new Map<string, Marks | undefined>();
  private values = 0;
  /** The values that were drawn and taken back. */
  wasted = 0;
  private rejections = 0;

  constructor(protected readonly chooser: Chooser) {
    super();
    this.frames = chooser.frames;
  }

  run(grammar: Grammar, flaw: (bytes: Buffer) => string | undefined = () => undefined): Buffer {
    const attempt = (): void => {
      this.attempt(grammar);
      const reason = flaw(this.printer.bytes());
      if (reason) this.reject(reason);
    };
    try {
      this.insist(attempt, INPUT_TRIES);
    } catch (thrown) {
      throw thrown instanceof RejectedDraw ? new NoValidInput(`found no valid input: ${thrown.message}`) : thrown;
    }
    return this.printer.bytes();
  }

  span(count: number, element: (index: number, plan: Plan) => void, structure?: Structure): void {
    const { chooser } = this;
    const { mostBytes = Infinity } = chooser.drawOptions;
    const controllingCount = count > 1 ? (chooser.holding(count)[0] ?? chooser.holding(count + 1)[0]) : undefined;
    const budget = controllingCount?.pin ? SPAN_BUDGET.pinned : SPAN_BUDGET.free;
    if (count > budget && chooser.cap(controllingCount, budget)) throw new Restart();
    if (count > mostBytes) throw new TooLarge();
    const frame: Frame = { count, index: 0, controllingCount };
    this.frames.push(frame);
    const plan = structure && drawPlan(chooser, structure, frame);
    frame.index = 0;
    const limit = this.values + budget;
    const next = (): void => element(frame.index, plan);
    for (; frame.index < count; frame.index++) {
      if (this.values > limit && chooser.cap(controllingCount, frame.index)) throw new Restart();
      this.insist(next, ELEMENT_TRIES);
    }
    this.frames.pop();
  }

  override string(name: string, shortest: number, longest: number, alphabet: Alphabet): string {
    if (!this.marks.has(name)) this.marks.set(name, Marks.of(this.chooser, name, alphabet));
    const marks = this.marks.get(name);
    const text = super.string(name, shortest, longest, marks?.alphabet ?? alphabet);
    if (!marks) return text;
    const printed = this.printer.bytes().subarray(this.printer.length - text.length);
    marks.apply(printed);
    return printed.toString("latin1");
  }

  sum(_name: string, limit: number): Sum {
    const sum = { total: 0 };
    const depth = this.frames.length;
    return {
      int: (name, low, high) => {
        const amount = this.integer(
          name,
          low,
          this.share(name, low, high, limit - sum.total, this.frames.slice(depth)),
        );
        sum.total += amount;
        this.spent.push({ sum, amount });
        return amount;
      },
    };
  }

  protected attempt(grammar: Grammar): void {
    this.chooser.families.restart();
    runGrammar(grammar, this);
  }

  /** Takes back all that an attempt has printed. */
  protected startAgain(): void {
    this.frames.length = 0;
    this.printer.length = 0;
    this.lineStarted = false;
  }

  protected choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    this.values++;
    if (this.printer.length > (this.chooser.drawOptions.mostBytes ?? Infinity)) throw new TooLarge();
    return (meaning?.planned as T | undefined) ?? this.chooser.choose(name, low, high, meaning);
  }

  /** The most that one part of a sum may take, leaving enough for the elements still to come. */
  private share(name: string, low: number, high: number, left: number, frames: Frame[]): number {
    const { chooser } = this;
    const slot = chooser.slot(name);
    const parts = frames.reduce((total, frame) => total + frame.count - frame.index - 1, 1);
    const greedy = slot.pin !== undefined || (chooser.drawOptions.lean === "high" && !chooser.drawOptions.spread);
    const wanted = greedy && low <= high ? Math.min(chooser.range(slot, low, high)[0], Math.max(low, left)) : low;
    const [outer] = frames;
    if (outer && wanted > 0 && wanted * parts > left) {
      if (chooser.cap(outer.controllingCount, outer.index + Math.floor(left / wanted))) throw new Restart();
    }
    const even = greedy || chooser.drawOptions.spread;
    const fair = Math.floor(((even ? 1 : 2) * left) / parts);
    return Math.min(high, Math.max(low, fair), left - (parts - 1) * Math.max(0, low));
  }

  private isWasteful(standing: number): boolean {
    const isSearch = this.chooser.drawOptions.mostBytes !== undefined;
    return (
      this.wasted > WASTED_VALUES || (isSearch && this.wasted > SEARCH_WASTE.values + SEARCH_WASTE.each * standing)
    );
  }

  /** Runs `attempt` until it is not rejected, taking back what each failure printed and spent. */
  private insist(attempt: () => void, tries: number): void {
    const { chooser, lineStarted, values } = this;
    const { failures } = chooser;
    const printed = this.printer.length;
    const depth = this.frames.length;
    const spent = this.spent.length;
    for (let tried = 1, loosened = 0; ; tried++) {
      try {
        attempt();
        chooser.failures = failures;
        chooser.forgive(depth);
        return;
      } catch (thrown) {
        const restarts = thrown instanceof Restart && depth === 0;
        if (!restarts && !(thrown instanceof RejectedDraw)) throw thrown;
        const hopeless = ++this.rejections > SPARE_REJECTIONS + 20 * this.values || this.isWasteful(values);
        if (!restarts && (tried >= tries || hopeless)) throw thrown;
        this.frames.length = depth;
        chooser.forgive(depth + 1);
        const isBlamed = !restarts && !(thrown instanceof Corrected);
        if (isBlamed) loosened++;
        if (isBlamed && !chooser.blame(loosened, this.values - values)) throw thrown;
      }
      chooser.failures = failures + loosened;
      this.wasted += this.values - values;
      this.values = values;
      this.printer.length = printed;
      this.lineStarted = lineStarted;
      for (const { sum, amount } of this.spent.splice(spent)) sum.total -= amount;
    }
  }
}
