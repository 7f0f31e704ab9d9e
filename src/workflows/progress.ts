import type { Diagnostic } from "../model/diagnostic.ts";
import type { EngineEvent, Stage } from "../model/options.ts";

/** Counts the work of one call, and tells the caller. */
export class Progress {
  readonly emit: (event: EngineEvent) => void;
  /** Given early, by `warn`. The call's result lists them too. */
  readonly warnings: Diagnostic[] = [];
  #counts = new Map<Stage, { done: number; total: number }>();

  constructor(onEvent: (event: EngineEvent) => void = () => {}) {
    this.emit = onEvent;
  }

  expect(stage: Stage, count: number): void {
    this.#add(stage, 0, count);
  }

  advance(stage: Stage, count = 1): void {
    this.#add(stage, count, 0);
  }

  note(text: string): void {
    this.emit({ type: "note", text });
  }

  warn(diagnostic: Diagnostic): void {
    if (this.warnings.some(({ code, file }) => code === diagnostic.code && file === diagnostic.file)) return;
    this.warnings.push(diagnostic);
    this.emit({ type: "warning", diagnostic });
  }

  /** For runs that are only measurements: they are counted, but the caller does not hear their results. */
  withoutResults(): Progress {
    const quiet = new Progress((event) => event.type === "progress" && this.emit(event));
    quiet.#counts = this.#counts;
    return quiet;
  }

  #add(stage: Stage, done: number, total: number): void {
    const before = this.#counts.get(stage) ?? { done: 0, total: 0 };
    const counts = { done: before.done + done, total: before.total + total };
    this.#counts.set(stage, counts);
    this.emit({ type: "progress", stage, ...counts });
  }
}
