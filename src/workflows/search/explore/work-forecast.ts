/** Stands for the work of a run that ran out of time. */
const ENDLESS = 3e9;

/** Learns how much work the inputs of each size give. */
export class WorkForecast {
  /** By the size's number of binary digits. */
  readonly #seen: { total: number; inputs: number }[] = [];

  learn(size: number, work: number): void {
    const { total = 0, inputs = 0 } = this.#seen[classOf(size)] ?? {};
    this.#seen[classOf(size)] = { total: total + Math.min(work, ENDLESS), inputs: inputs + 1 };
  }

  /** The mean at this size or, if none was seen, at the next lower one. */
  at(size: number): number {
    const seen = this.#seen.slice(0, classOf(size) + 1).findLast(Boolean);
    return seen ? seen.total / seen.inputs : 0;
  }
}

function classOf(size: number): number {
  return 32 - Math.clz32(size);
}
