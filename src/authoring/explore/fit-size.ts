import { TooLarge } from "../draw/drawer.ts";
import type { Inputs, PinnedInput } from "../draw/inputs.ts";

const FIRST_SIZE = 12;
const MOST_GROWTH = 12;
const MOST_DRAWS = 12;
/** An input of this share of the bytes is near enough. */
const ENOUGH = 0.6;

export interface SizedInput extends PinnedInput {
  /** What `--size` gives it. Infinite where no count is held back. */
  size: number;
}

export function withSize(args: string[], size: number): string[] {
  return size === Infinity ? args : [...args, "--size", String(size)];
}

/**
 * Roughly the largest input with these pins that fits in `mostBytes`. The size grows in steps, since the bytes may grow
 * with its square or cube. `widest` is the size beyond which no count grows.
 */
export function fitSize(
  inputs: Inputs,
  args: string[],
  seed: number,
  mostBytes: number,
  widest: number,
): SizedInput | undefined {
  let best: SizedInput | undefined;
  let tooLarge: number | undefined;
  let size = FIRST_SIZE;
  let fellShort = false;
  for (let draws = 0; draws < MOST_DRAWS && size > (best?.size ?? 0); draws++) {
    const asked = size >= widest ? Infinity : size;
    let made: PinnedInput;
    try {
      made = inputs.drawPinned(withSize(args, asked), seed, mostBytes);
    } catch (thrown) {
      // Conditions that small inputs meet may be out of reach for large ones.
      if (!(thrown instanceof TooLarge) && !best) return undefined;
      fellShort ||= !(thrown instanceof TooLarge);
      tooLarge = Math.min(size, widest);
      size = Math.floor(tooLarge * (thrown instanceof TooLarge ? 0.6 : 0.3));
      continue;
    }
    const { bytes } = made;
    const power = best ? Math.log(bytes.length / best.bytes.length) / Math.log(size / best.size) : 2;
    if (bytes.length >= (best?.bytes.length ?? 0) / 2) best = { ...made, size: asked };
    if (tooLarge !== undefined || bytes.length >= ENOUGH * mostBytes) break;
    const growth = ((0.85 * mostBytes) / bytes.length) ** (1 / Math.max(1, power));
    // A longer step is allowed if it reaches the goal, to avoid a short last step.
    size = Math.floor(size * (growth < 3 * MOST_GROWTH && size > 100 ? growth : Math.min(growth, MOST_GROWTH)));
  }
  return best && { ...best, isLoosened: best.isLoosened || fellShort };
}
