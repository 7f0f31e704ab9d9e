import type { Grammar } from "../grammar/grammar.ts";
import { validate } from "../grammar/reader.ts";
import { Random } from "../random/random.ts";
import { Chooser } from "./chooser.ts";
import type { DrawOptions } from "./draw-options.ts";
import { Drawer, NoValidInput } from "./drawer.ts";
import { looseDrawer } from "./loop-drawer.ts";
import { LooseChooser } from "./loose-chooser.ts";
import { parsePins } from "./pins.ts";
import { findValueNames, hasPlainSample, type ValueNames } from "./value-names.ts";

export interface MadeInput {
  name?: string;
  bytes: Buffer;
}

export interface PinnedInput {
  bytes: Buffer;
  isLoosened: boolean;
}

/** Valid inputs of one grammar. Each depends on its own arguments alone. */
export class Inputs {
  private strictNames: ValueNames | undefined;
  private looseNames: ValueNames | undefined;
  private isPlain: boolean | undefined;

  constructor(readonly grammar: Grammar) {}

  get valueNames(): ValueNames {
    this.strictNames ??= findValueNames(this.grammar);
    return this.strictNames;
  }

  /** The value names as found with loose pins, which satisfy more conditions. */
  get looseValueNames(): ValueNames {
    this.looseNames ??= findValueNames(this.grammar, LooseChooser);
    return this.looseNames;
  }

  /** For the test plan: whatever is not pinned is uniform within its bounds. */
  pinned(args: string[], seed: number): Buffer {
    return this.drawPinned(args, seed).bytes;
  }

  drawPinned(args: string[], seed: number, mostBytes?: number): PinnedInput {
    const { pins, size, loose } = parsePins(args);
    const { names, counts, loops } = loose ? this.looseValueNames : this.valueNames;
    const options = { lean: "even", size, pins, counts, loops, mostBytes } as const;
    const chooser = new (loose ? LooseChooser : Chooser)(new Random(seed), options);
    const bytes = this.draw(chooser);
    const known = new Set([...names, ...chooser.slots.keys()].map((name) => name.replace(/^\w+ of /, "")));
    for (const name of pins.keys()) {
      // It is no mistake to pin a value in a branch that this input did not take. But a grid or a fixed string has
      // nothing to pin.
      if (chooser.usedPins.has(name) || names.has(name)) continue;
      if ((loose || name.endsWith("[]")) && known.has(name.replace(/\[\]$/, ""))) continue;
      if (known.has(name) && !chooser.slots.has(`character of ${name}`)) continue;
      if (known.has(name))
        throw new Error(`${name} cannot be pinned: pin the values that give its size, or ${name}[] for its characters`);
      throw new Error(`the grammar has no value named ${name}; it has ${[...known].join(", ")}`);
    }
    return { bytes, isLoosened: chooser.isLoosened };
  }

  /** For a search: favours small values and the ends of ranges, unless only loose draws meet the conditions. */
  mixed(seed: number, size: number): Buffer {
    this.isPlain ??= hasPlainSample(this.grammar);
    if (this.isPlain) return this.draw(this.chooser(seed, { lean: "mixed", size }));
    return this.drawPinned(["--loose", "--size", String(size)], seed).bytes;
  }

  /** Ends at the first that cannot be drawn, since each failure is slow. Only a failure of the very first is an error. */
  *mixedAll(draws: { seed: number; size: number }[]): Generator<MadeInput> {
    for (const [place, { seed, size }] of draws.entries()) {
      try {
        yield { bytes: this.mixed(seed, size) };
      } catch (thrown) {
        if (place > 0 && thrown instanceof NoValidInput) return;
        throw thrown;
      }
    }
  }

  smallest(): Buffer {
    return this.draw(this.chooser(0, { lean: "low" }));
  }

  chooser(seed: number, drawOptions: Pick<DrawOptions, "lean"> & Partial<DrawOptions>): Chooser {
    return new Chooser(new Random(seed), {
      size: Infinity,
      pins: new Map(),
      counts: this.valueNames.counts,
      ...drawOptions,
    });
  }

  /** Drawing an element again cannot undo its changes to the author's own variables. So the result is validated. */
  private draw(chooser: Chooser): Buffer {
    const drawer = chooser instanceof LooseChooser ? looseDrawer(chooser) : new Drawer(chooser);
    return drawer.run(this.grammar, (bytes) => {
      const validation = validate(this.grammar, bytes);
      return validation.valid ? undefined : validation.message;
    });
  }
}
