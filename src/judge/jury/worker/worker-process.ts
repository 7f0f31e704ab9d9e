import { closeSync, openSync, readSync } from "node:fs";
import { encodeHead, MAX_BODY_BYTES, type Request } from "../../../authoring/worker/wire.ts";
import type { Executable } from "../../../languages/executable.ts";
import { onAbort } from "../../../sandbox/abort.ts";
import type { Sandbox } from "../../../sandbox/sandbox.ts";
import { describeEnding } from "../../classify.ts";
import { shorten } from "../../excerpt.ts";
import { BrokenWire, FrameReader } from "./frames.ts";
import { workerLaunch } from "./launch.ts";
import type { Reply } from "./replies.ts";

export interface Exchange {
  request: Request;
  body?: (Buffer | { location: string; size: number })[];
  /** Ends the request as if its time had run out. */
  signal?: AbortSignal;
  /** Must read `bytes` from `frames`. */
  onFile?(name: string | undefined, bytes: number, frames: FrameReader): Promise<void>;
}

type Child = Awaited<ReturnType<Sandbox["spawn"]>>;

const MEMORY_KIB = 4 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
const SLOW_START_MS = 300;
const MAX_FILES = 100_000;
const MAX_REPLY_BYTES = 2 ** 33;

/** One confined process that serves one request at a time. After any failure it is dead. */
export class WorkerProcess {
  alive = true;
  private readonly frames: FrameReader;
  private askedAt: number | undefined;
  private answered = 0;
  private workedMs = 0;

  static async start(executable: Executable, sandbox: Sandbox): Promise<WorkerProcess> {
    const limits = { cpuMs: Infinity, wallMs: Infinity, memoryKiB: MEMORY_KIB, outputBytes: MAX_BODY_BYTES };
    const child = await sandbox.spawn({ ...workerLaunch(executable, MEMORY_KIB, "serve"), profile: "tool", limits });
    return new WorkerProcess(child, executable);
  }

  private constructor(
    private readonly child: Child,
    private readonly executable: Executable,
  ) {
    this.frames = new FrameReader(child.output);
    // A closed pipe shows as the end of the output, where the reason is known.
    child.input.on("error", () => {});
  }

  async ask(exchange: Exchange, deadlineMs: number): Promise<Reply<unknown>> {
    const size = (exchange.body ?? []).reduce((sum, part) => sum + ("size" in part ? part.size : part.length), 0);
    if (size > MAX_BODY_BYTES) return { ok: false, message: "cannot be given more than 2 GB at once" };
    this.askedAt = performance.now();
    let late = false;
    const giveUp = (): void => {
      late = true;
      this.kill();
    };
    const timer = setTimeout(giveUp, deadlineMs);
    const stopListening = onAbort(exchange.signal, giveUp);
    try {
      await this.send(exchange, size);
      const reply = await this.receive(exchange);
      // A module that threw may have left its own state half changed.
      if (!reply.ok) await this.stop();
      return reply;
    } catch (thrown) {
      if (thrown instanceof BrokenWire && thrown.how === "ended" && !late) return await this.explainDeath();
      await this.stop();
      if (!(thrown instanceof BrokenWire)) throw thrown;
      if (late)
        return { ok: false, message: `did not finish within ${deadlineMs / 1000} s`, transient: true, timedOut: true };
      return { ok: false, message: "wrote to file descriptor 1 itself; return the text, or use console.log" };
    } finally {
      clearTimeout(timer);
      stopListening();
      if (this.answered++ > 0) this.workedMs += performance.now() - this.askedAt;
      this.askedAt = undefined;
    }
  }

  /**
   * The estimated time of one request. The first request includes Node's start, so only its time past `SLOW_START_MS`
   * counts.
   */
  paceMs(): number {
    const currentMs = this.askedAt === undefined ? 0 : performance.now() - this.askedAt;
    if (this.answered === 0) return Math.max(0, currentMs - SLOW_START_MS);
    return (this.workedMs + currentMs) / this.answered;
  }

  async stop(): Promise<void> {
    this.kill();
    await this.child.ended;
  }

  private kill(): void {
    this.alive = false;
    this.child.kill();
    this.child.input.destroy();
    this.child.output.destroy();
  }

  private async explainDeath(): Promise<Reply<never>> {
    const run = await this.child.ended;
    this.kill();
    if (run.killedFor === "memory" || this.executable.ranOutOfMemory(run)) {
      return { ok: false, message: `needed more than ${MEMORY_KIB / 2 ** 20} GB of memory` };
    }
    if (/Fatal JavaScript invalid (size error|array length)/.test(run.stderr)) {
      return { ok: false, message: "made an array of more than 100 million values, which Node cannot hold" };
    }
    const words = shorten(run.stderr);
    const message = `ended before it answered (${describeEnding(run)})${words && `: ${words}`}`;
    // A signal is a fault of the machine, as when Node aborts at its start under a low `ulimit`.
    const transient = run.killedFor ? run.killedFor === "cancelled" : run.signal !== null;
    return { ok: false, message, ...(transient && { transient }) };
  }

  private async send({ request, body = [] }: Exchange, size: number): Promise<void> {
    // Small parts go out together, so the worker wakes once.
    let batch = [encodeHead(request, size)];
    let batched = 0;
    const flush = (): Promise<unknown> => new Promise((done) => this.child.input.write(Buffer.concat(batch), done));
    for (const part of body) {
      for (const chunk of "size" in part ? readChunks(part.location, part.size) : [part]) {
        batch.push(chunk);
        batched += chunk.length;
        if (batched < CHUNK_BYTES) continue;
        if (await flush()) return;
        [batch, batched] = [[], 0];
      }
    }
    await flush();
  }

  private async receive({ onFile }: Exchange): Promise<Reply<unknown>> {
    for (let files = 0, bytes = 0; files <= MAX_FILES && bytes <= MAX_REPLY_BYTES; files++) {
      const { response, bodyBytes } = await this.frames.head();
      if (response.is === "value") return { ok: true, value: response.value };
      if (response.is === "failure") {
        return { ok: false, message: shorten(response.message), file: response.file, line: response.line };
      }
      if (!onFile) throw new BrokenWire("garbled");
      await onFile(response.name, bodyBytes, this.frames);
      bytes += bodyBytes;
    }
    return { ok: false, message: `made more than ${MAX_FILES} files or 8 GB in one call` };
  }
}

/** Exactly `size` bytes, as the frame's head has promised, even if the file changes meanwhile. */
function* readChunks(location: string, size: number): Generator<Buffer> {
  const file = openSync(location, "r");
  try {
    for (let at = 0; at < size; at += CHUNK_BYTES) {
      const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, size - at));
      readSync(file, chunk, 0, chunk.length, at);
      yield chunk;
    }
  } finally {
    closeSync(file);
  }
}
