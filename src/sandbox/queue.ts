import { type Cancel, onAbort } from "./abort.ts";
import { Heap } from "./heap.ts";

interface Waiter {
  priority: number;
  arrival: number;
  slots: number;
  withdrawn: boolean;
  admit(): void;
}

/** Hands out a fixed number of slots by priority. Work that must run alone takes all the slots, and later work waits behind it. */
export class SlotQueue {
  readonly #waiting = new Heap<Waiter>((a, b) => (a.priority - b.priority || b.arrival - a.arrival) > 0);
  readonly #slots: number;
  #free: number;
  #arrivals = 0;

  constructor(slots: number) {
    this.#slots = slots;
    this.#free = slots;
  }

  /** Whether a slot is free, with nothing waiting for it. */
  get hasFreeSlot(): boolean {
    return this.#free > 0 && !this.#waiting.peek();
  }

  /** Gives the function that hands the slot back, or nothing if `signal` aborted first. */
  take(
    { priority = 0, alone = false }: { priority?: number; alone?: boolean },
    signal?: Cancel,
  ): Promise<(() => void) | undefined> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(undefined);
      const slots = alone ? this.#slots : 1;
      const stopListening = onAbort(signal, () => {
        waiter.withdrawn = true;
        resolve(undefined);
        // Deferred, so that other waiters with the same signal withdraw first, and do not start.
        queueMicrotask(() => this.#handBack(0));
      });
      const admit = (): void => {
        stopListening();
        resolve(() => this.#handBack(slots));
      };
      const waiter: Waiter = { priority, arrival: this.#arrivals++, slots, withdrawn: false, admit };
      this.#waiting.push(waiter);
      this.#handBack(0);
    });
  }

  #handBack(slots: number): void {
    this.#free += slots;
    for (let next = this.#waiting.peek(); next; next = this.#waiting.peek()) {
      if (!next.withdrawn && next.slots > this.#free) return;
      this.#waiting.pop();
      if (next.withdrawn) continue;
      this.#free -= next.slots;
      next.admit();
    }
  }
}
