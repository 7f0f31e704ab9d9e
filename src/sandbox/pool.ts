import { constants } from "node:os";
import { Refusal } from "../model/diagnostic.ts";
import type { SandboxMode } from "../model/options.ts";
import { compileRunner } from "./compile-runner.ts";
import { programFields, type RunnerReply } from "./protocol.ts";
import { Runner } from "./runner.ts";
import type { Protections, RunnerOptions, RunSpec } from "./spec.ts";

type Confinement = Omit<Protections, "privateTmp">;

/** Runners that are set up for the sandbox's mode, started as they are needed and then used again. */
export class RunnerPool {
  readonly #options: RunnerOptions;
  readonly #all = new Set<Runner>();
  readonly #idle: Runner[] = [];
  #executable: Promise<string> | undefined;
  #confinement: Promise<Confinement> | undefined;
  readonly #systemFields: string[];
  #closed = false;

  constructor(options: RunnerOptions, systemPaths: string[]) {
    this.#systemFields = systemPaths.map((path) => `system=${path}`);
    this.#options = options;
  }

  confinement(): Promise<Confinement> {
    this.#confinement ??= this.#probe().catch((failure: unknown) => {
      // The pool lives longer than a call, and the cause (such as a full disk) may be gone by the next call.
      this.#confinement = undefined;
      this.#executable = undefined;
      throw failure;
    });
    return this.#confinement;
  }

  /** Whether programs are confined on a kernel that gives them no private /tmp. */
  async isTmpClosed(): Promise<boolean> {
    if (!(await this.confinement()).confined) return false;
    return this.use(async (runner) => {
      runner.send(["probe-tmp"]);
      return !(await runner.expect("tmp")).available;
    });
  }

  /** Lends a runner for one job. */
  async use<T>(job: (runner: Runner) => Promise<T>): Promise<T> {
    const runner = await this.#acquire();
    try {
      const result = await job(runner);
      this.#release(runner);
      return result;
    } catch (failure) {
      // It may have replies left unread, or have a folder that it could not empty.
      await runner.close();
      this.#all.delete(runner);
      throw failure;
    }
  }

  /** The fields that describe a job's programs to this runner. */
  describe(runner: Runner, specs: readonly RunSpec[]): string[] {
    return specs.flatMap((spec, place) =>
      programFields(spec, () => {
        runner.spareFolders[place] ??= this.#options.scratchFolder();
        return runner.spareFolders[place];
      }),
    );
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#idle.length = 0;
    await Promise.allSettled([this.#executable]);
    await Promise.all([...this.#all].map((runner) => runner.close()));
  }

  async #acquire(): Promise<Runner> {
    const { confined, reason } = await this.confinement();
    if (!confined && this.#options.mode === "required") {
      const advice = "To run programs that you trust under limits alone, pass --sandbox auto.";
      throw new Refusal("sandbox-unavailable", `Programs cannot be confined here: ${reason}. ${advice}`);
    }
    for (let runner = this.#idle.pop(); runner; runner = this.#idle.pop()) {
      if (!runner.alive) continue;
      runner.setBusy(true);
      return runner;
    }
    const runner = await this.#start();
    if (confined) await this.#confine(runner);
    return runner;
  }

  #release(runner: Runner): void {
    if (this.#closed) return;
    runner.setBusy(false);
    this.#idle.push(runner);
  }

  async #start(): Promise<Runner> {
    this.#executable ??= compileRunner(this.#options.keep);
    const executable = await this.#executable;
    if (this.#closed) throw new Refusal("sandbox-closed", "The sandbox was closed before the program could start.");
    const runner = new Runner(executable);
    this.#all.add(runner);
    return runner;
  }

  async #probe(): Promise<Confinement> {
    const runner = await this.#start();
    runner.send(["probe"]);
    const kernel = await runner.expect("kernel");
    const reason = whyUnconfined(kernel, this.#options.mode);
    if (!reason) await this.#confine(runner);
    this.#release(runner);
    return { landlockAbi: kernel.landlockAbi, seccomp: kernel.seccomp, confined: !reason, reason };
  }

  async #confine(runner: Runner): Promise<void> {
    runner.send(["confine", ...this.#systemFields]);
    await runner.expect("ready");
  }
}

function whyUnconfined(kernel: RunnerReply & { kind: "kernel" }, mode: SandboxMode): string | undefined {
  if (mode === "off") return "the sandbox is switched off";
  if (kernel.landlockErrno === constants.errno.EOPNOTSUPP) {
    return "Landlock is switched off in this kernel (add landlock to its lsm= boot parameter)";
  }
  if (kernel.landlockAbi === 0) {
    return "Landlock is missing (it needs Linux 5.13 or later, and a container that lets its system calls through)";
  }
  return kernel.seccomp ? undefined : "this kernel has no seccomp filters";
}
