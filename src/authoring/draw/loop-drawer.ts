import type { Grammar } from "../grammar/grammar.ts";
import type { Integer } from "../grammar/integers.ts";
import type { Meaning } from "../grammar/writer.ts";
import { uniform } from "./draw-options.ts";
import { Drawer } from "./drawer.ts";
import type { LooseChooser } from "./loose-chooser.ts";

/** The passes end after this many in a row that had no fewer failures than the best pass. */
const PATIENCE = 6;
const MOST_PASSES = 80;
const LONGEST_ROW = 4;

/** The values of one name outside every span. A hole is to be drawn again. */
interface Column {
  values: (Integer | undefined)[];
  read: number;
}

/** Only loose pins need more than the plain drawer, whose bytes must stay as they are. */
export function looseDrawer(chooser: LooseChooser): Drawer {
  return chooser.drawOptions.loops?.size ? new LoopDrawer(chooser) : new Drawer(chooser);
}

/**
 * For a grammar with plain loops, where a single round cannot be run again. It goes on past a failed condition, and
 * then runs the whole grammar again with other values for just the rows that failed.
 */
class LoopDrawer extends Drawer {
  private readonly columns = new Map<string, Column>();
  /** The latest values, as far as they belong to loops. */
  private row: { column: Column; place: number }[] = [];
  private failures: string[] = [];

  override require(condition: boolean, message: string): void {
    const { row } = this;
    if (this.chooser.frames.length > 0 || row.length === 0) {
      super.require(condition, message);
      return;
    }
    if (condition) return;
    this.failures.push(message);
    for (const { column, place } of row.slice(-this.chooser.random.int(1, row.length)))
      column.values[place] = undefined;
  }

  protected override attempt(grammar: Grammar): void {
    this.columns.clear();
    for (let [pass, fewest, stalled] = [0, Infinity, 0]; ; pass++) {
      for (const column of this.columns.values()) column.read = 0;
      [this.row, this.failures] = [[], []];
      try {
        super.attempt(grammar);
      } catch (thrown) {
        // After a failed condition, the author's function may throw. That is not the author's mistake.
        if (this.failures.length === 0 || !(thrown instanceof TypeError || thrown instanceof RangeError)) throw thrown;
      }
      const [message] = this.failures;
      if (message === undefined) return;
      stalled = this.failures.length < fewest ? 0 : stalled + 1;
      fewest = Math.min(fewest, this.failures.length);
      if (stalled === PATIENCE || pass === MOST_PASSES) this.reject(message);
      this.wasted += this.failures.length;
      this.startAgain();
    }
  }

  protected override choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    const { chooser } = this;
    if (chooser.frames.length > 0) {
      this.row = [];
      return super.choose(name, low, high, meaning);
    }
    const column = this.columns.get(name) ?? { values: [], read: 0 };
    this.columns.set(name, column);
    const place = column.read++;
    const slot = chooser.slot(name);
    if (place < column.values.length) {
      const range = chooser.random.chance(0.6) ? chooser.range(slot, low, high, meaning) : ([low, high] as const);
      slot.forced = column.values[place] ?? uniform(chooser.random, ...range);
    }
    const value = super.choose(name, low, high, meaning);
    column.values[place] = value;
    if (!chooser.drawOptions.loops?.has(name) || slot.isCount) this.row = [];
    else if (this.row.push({ column, place }) > LONGEST_ROW) this.row.shift();
    return value;
  }
}
