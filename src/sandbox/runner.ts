import { constants, openSync } from "node:fs";
import { Socket } from "node:net";
import { execa, type ResultPromise } from "execa";
import { Refusal } from "../model/diagnostic.ts";
import { encodeRequest, ReplyDecoder, type RunnerReply } from "./protocol.ts";

/** A live runner process. It serves one job at a time. */
export class Runner {
  /** Empty folders that it lends to programs, by their place in a job. */
  readonly spareFolders: string[] = [];
  readonly #process: ResultPromise<typeof PROCESS_OPTIONS>;
  readonly #exited: Promise<void>;
  readonly #replies: RunnerReply[] = [];
  #wake: (() => void) | undefined;
  #alive = true;

  constructor(executable: string) {
    this.#process = execa(executable, [], PROCESS_OPTIONS);
    const decoder = new ReplyDecoder();
    this.#process.stdout.on("data", (chunk: Buffer) => this.#receive(decoder.push(chunk)));
    this.#exited = this.#process.then(({ signal, exitCode, originalMessage }) => {
      this.#alive = false;
      const cause = signal ?? originalMessage ?? `exit code ${exitCode}`;
      this.#receive([{ kind: "fault", message: `the runner stopped (${cause})` }]);
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  send(...requests: (readonly string[])[]): void {
    const frames = Buffer.concat(requests.map(encodeRequest));
    if (this.#process.stdin.writable) this.#process.stdin.write(frames);
  }

  /** The next reply, which must be of one of these kinds. */
  async expect<Kind extends RunnerReply["kind"]>(...kinds: Kind[]): Promise<RunnerReply & { kind: Kind }> {
    while (this.#replies.length === 0 && this.#alive) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    const reply = this.#replies.shift();
    if (kinds.includes(reply?.kind as Kind)) return reply as RunnerReply & { kind: Kind };
    const cause = reply?.kind === "fault" ? reply.message : `the runner did not answer "${kinds[0]}"`;
    throw new Refusal("sandbox-failed", `The sandbox failed: ${cause}`);
  }

  /** Opens one end of a pipe that the runner holds. */
  openPipe(descriptor: number, direction: "read" | "write"): Socket {
    const readable = direction === "read";
    const access = readable ? constants.O_RDONLY : constants.O_WRONLY;
    const fd = openSync(`/proc/${this.#process.pid}/fd/${descriptor}`, access | constants.O_NONBLOCK);
    return new Socket({ fd, readable, writable: !readable });
  }

  /** An idle runner does not keep Node from exiting. */
  setBusy(busy: boolean): void {
    const method = busy ? "ref" : "unref";
    this.#process[method]();
    if (this.#process.stdout instanceof Socket) this.#process.stdout[method]();
  }

  /** Ends its job, if it has one, and then the runner. */
  close(): Promise<void> {
    this.setBusy(true);
    this.#process.stdin.end();
    return this.#exited;
  }

  #receive(replies: RunnerReply[]): void {
    this.#replies.push(...replies);
    this.#wake?.();
  }
}

const PROCESS_OPTIONS = {
  // In its own session it survives a signal that kills Node. It then sees its input close, and ends its programs.
  detached: true,
  cwd: "/",
  extendEnv: false,
  env: {},
  buffer: false,
  encoding: "buffer",
  stderr: "ignore",
  reject: false,
} as const;
