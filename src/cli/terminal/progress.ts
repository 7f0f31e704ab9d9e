import type { EngineEvent, Stage } from "../../model/options.ts";
import type { Look } from "./look.ts";
import { inertName } from "./text.ts";

const FRAME_MS = 100;
const BAR_WIDTH = 28;
const STAGES: Stage[] = ["compile", "generate", "validate", "answer", "judge", "submissions", "search"];

/** A bar for each stage, on stderr. Nothing is drawn, or even loaded, for work that ends within a frame. */
export class LiveProgress {
  readonly #look: Look;
  readonly #stages = new Map<Stage, { done: number; total: number }>();
  readonly #timer = setInterval(() => this.#draw(), FRAME_MS).unref();
  #note = "";
  #update: typeof import("log-update").logUpdateStderr | undefined;
  #stopped = false;

  constructor(look: Look) {
    this.#look = look;
  }

  listen = (event: EngineEvent): void => {
    if (event.type === "progress") this.#stages.set(event.stage, event);
    else if (event.type === "note") this.#note = event.text;
    // The warning is printed in place of the bars, which come back with the next frame.
    else if (event.type === "warning") this.#update?.clear();
  };

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#update?.clear();
    this.#update?.done();
  }

  async #draw(): Promise<void> {
    const { logUpdateStderr } = await import("log-update");
    if (this.#stopped) return;
    this.#update = logUpdateStderr;
    const { paint } = this.#look;
    const bars = STAGES.flatMap((stage) => {
      const { done = 0, total = 0 } = this.#stages.get(stage) ?? {};
      if (total === 0) return [];
      const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * done) / total));
      const bar =
        paint(done >= total ? "green" : "cyan", "━".repeat(filled)) + paint("dim", "─".repeat(BAR_WIDTH - filled));
      return [`  ${stage.padEnd(11)} ${bar} ${done}/${total}`];
    });
    this.#update([...bars, ...(this.#note ? [paint("dim", `  ${inertName(this.#note)}`)] : [])].join("\n"));
  }
}
