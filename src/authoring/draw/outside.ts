import type { Sum } from "../grammar/input.ts";
import { type Integer, plus } from "../grammar/integers.ts";
import { validate } from "../grammar/reader.ts";
import type { Places } from "../grammar/source.ts";
import type { Meaning } from "../grammar/writer.ts";
import type { Chooser } from "./chooser.ts";
import { Drawer } from "./drawer.ts";
import type { Inputs, MadeInput } from "./inputs.ts";

interface OutsideStep {
  name: string;
  direction: -1 | 1;
  /**
   * The rest of the input agrees with the out-of-bounds value. For example, a count has that many elements, so that the
   * bound is the input's only fault.
   */
  followed: boolean;
}

const SEEDS = [0, 1, 2, 3, 4, 5];
/** A count above this does not get its elements. */
const MOST_FOLLOWED = 3_000_000;

/** For each bound of each number, length and sum, an input that steps just outside it and is otherwise small. */
export function* outsideInputs(inputs: Inputs): Generator<MadeInput> {
  const { names, counts } = inputs.valueNames;
  const smallest = validate(inputs.grammar, inputs.smallest());
  const sums = smallest.valid ? smallest.bounds.map(({ name }) => name).filter((name) => !names.has(name)) : [];
  for (const name of [...names, ...sums]) {
    for (const direction of sums.includes(name) ? ([1] as const) : ([-1, 1] as const)) {
      const step = { name, direction, followed: false };
      const bytes = (counts.has(name) && tryStep(inputs, { ...step, followed: true })) || tryStep(inputs, step);
      if (bytes) yield { name: `${name} ${direction < 0 ? "below its lowest" : "above its highest"}`, bytes };
    }
  }
}

function tryStep(inputs: Inputs, step: OutsideStep): Buffer | undefined {
  const isSum = !inputs.valueNames.names.has(step.name);
  for (const seed of step.followed || isSum ? [0] : SEEDS) {
    const chooser = inputs.chooser(seed, isSum ? { lean: "high", spread: true } : { lean: "mixed", size: 3 });
    try {
      const bytes = new Stepper(chooser, step).run(inputs.grammar);
      const validation = validate(inputs.grammar, bytes);
      if (!validation.valid && validation.message.includes(step.name)) return bytes;
    } catch {
      // With a value outside its bounds, the author's function may throw. That is not the author's mistake.
    }
  }
  return undefined;
}

class Stepper extends Drawer {
  /** Where the out-of-bounds value is printed. If a retry removes that value, it is made again. */
  private strayAt = Infinity;
  private substitute: Integer | undefined;

  constructor(
    chooser: Chooser,
    private readonly step: OutsideStep,
  ) {
    super(chooser);
  }

  override sum(name: string, limit: number): Sum {
    return super.sum(name, limit + Number(name === this.step.name));
  }

  protected override choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    const { step } = this;
    const value = super.choose(name, low, high, meaning);
    this.substitute = undefined;
    if (name !== step.name || this.printer.length > this.strayAt) return value;
    this.strayAt = this.printer.length;
    const stray = plus(step.direction < 0 ? low : high, step.direction);
    if (step.followed && stray <= MOST_FOLLOWED) return stray;
    this.substitute = stray;
    return value;
  }

  protected override printNumber(value: Integer, places?: Places): void {
    super.printNumber(this.substitute ?? value, places);
  }
}
