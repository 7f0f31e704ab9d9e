import { closeSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { Quantity } from "../../../authoring/explore/quantity.ts";
import type { Draw, Request, VaryRequest } from "../../../authoring/worker/wire.ts";
import type { Executable } from "../../../languages/executable.ts";
import type { ConstantValues } from "../../../model/problem.ts";
import type { Sandbox } from "../../../sandbox/sandbox.ts";
import { Pool } from "./pool.ts";
import type { Checked, Description, Reply, ValidatorReply } from "./replies.ts";
import { areQuantities, isChecked, isDescription, isValidation } from "./replies.ts";
import { type Exchange, WorkerProcess } from "./worker-process.ts";

export type { Reply } from "./replies.ts";

/** What a reply may hold in memory. */
const HELD_BYTES = { each: 2 ** 16, all: 2 ** 25 };

export interface GeneratorArguments {
  args: string[];
  seed: number;
  constants: ConstantValues;
}

export interface MadeFile {
  /** The name as the module gave it: not yet safe to use in a path. */
  name?: string;
  /** A scratch file, which the caller now owns. */
  location: string;
}

/** A search's small inputs stay in memory, since a file costs more than their runs. */
export type SearchInput = MadeFile | { name?: string; bytes: Buffer };

export interface Shrunk {
  /** The smallest input that still failed. It is the original input if no smaller one failed. */
  input: Buffer;
  tries: number;
  /** Not cut short by the deadline. */
  finished: boolean;
}

/** Runs a module that exports an "ojpack" definition, in confined processes that each serve many requests. */
export class ModuleWorker {
  private readonly pool: Pool;

  constructor(
    private readonly executable: Executable,
    private readonly sandbox: Sandbox,
    private readonly scratchPath: () => string,
    private readonly deadlineMs = 30_000,
  ) {
    this.pool = new Pool(() => WorkerProcess.start(executable, sandbox), sandbox.jobs);
  }

  async describe(): Promise<Reply<Description>> {
    return expect(await this.ask({ request: { op: "describe" } }), isDescription);
  }

  async validate(input: string, constants: ConstantValues, signal?: AbortSignal): Promise<Reply<ValidatorReply>> {
    return expect(
      await this.ask({ request: { op: "validate", constants }, body: [sized(input)], signal }),
      isValidation,
    );
  }

  /** For each input, whether it is valid. */
  async validateAll(inputs: Buffer[], constants: ConstantValues, signal?: AbortSignal): Promise<Reply<boolean[]>> {
    const request: Request = { op: "validateAll", sizes: inputs.map(({ length }) => length), constants };
    const fits = (value: unknown): value is boolean[] =>
      Array.isArray(value) && value.every((item) => typeof item === "boolean");
    return expect(await this.ask({ request, body: inputs, signal }), fits);
  }

  /**
   * Runs a generator, or a grammar whose arguments are pins. With `twice`, it gives the result of a second call in the
   * same process, which shows state kept between calls.
   */
  generate(call: GeneratorArguments, twice = false, signal?: AbortSignal): Promise<Reply<MadeFile[]>> {
    return this.makeFiles({ op: "generate", ...call, twice }, signal);
  }

  async check(
    files: { input: string; output: string; answer: string; pass?: { number: number; input: string } },
    constants: ConstantValues,
    signal?: AbortSignal,
  ): Promise<Reply<Checked & { nextInput?: Buffer }>> {
    const { input, output, answer, pass } = files;
    const body = [input, output, answer, ...(pass ? [pass.input] : [])].map(sized);
    const sizes = body.map(({ size }) => size);
    let nextInput: Buffer | undefined;
    const onFile: Exchange["onFile"] = async (_, bytes, frames) => {
      nextInput = await frames.whole(bytes);
    };
    const request: Request = { op: "check", sizes, pass: pass?.number, constants };
    const reply = expect(await this.ask({ request, body, onFile, signal }), isChecked);
    return reply.ok ? { ok: true, value: { ...reply.value, nextInput } } : reply;
  }

  /** A valid, edge-biased input for each draw, in order. `size` runs from 0 (the smallest) to Infinity. */
  draw(draws: Draw[], constants: ConstantValues, signal?: AbortSignal): Promise<Reply<SearchInput[]>> {
    return this.makeInputs({ op: "draw", draws, constants }, HELD_BYTES.all, signal);
  }

  /** What a grammar's pins can name. */
  async quantities(constants: ConstantValues): Promise<Reply<Quantity[]>> {
    return expect(await this.ask({ request: { op: "quantities", constants } }), areQuantities);
  }

  /** The valid inputs that a search asks for, as far as they can be made. */
  vary(request: VaryRequest, signal?: AbortSignal): Promise<Reply<SearchInput[]>> {
    return this.makeInputs({ op: "vary", ...request }, HELD_BYTES.all, signal);
  }

  /** One valid input, with every value as low as it goes. */
  smallest(constants: ConstantValues): Promise<Reply<MadeFile[]>> {
    return this.makeFiles({ op: "smallest", constants });
  }

  /** Invalid inputs that each step just outside one bound, named as in "n above its highest". */
  outside(constants: ConstantValues): Promise<Reply<MadeFile[]>> {
    return this.makeFiles({ op: "outside", constants });
  }

  /**
   * Offers ever smaller valid inputs until none fails or `Date.now()` passes `deadline`. The session has a process of
   * its own and holds no slot during `stillFails`, which may therefore use this worker and the sandbox.
   */
  async shrink(
    input: Buffer,
    constants: ConstantValues,
    stillFails: (candidate: Buffer) => Promise<boolean>,
    deadline: number,
  ): Promise<Reply<Shrunk>> {
    const process = await WorkerProcess.start(this.executable, this.sandbox);
    const value: Shrunk = { input, tries: 0, finished: false };
    try {
      let step: Exchange = { request: { op: "shrink", constants }, body: [input] };
      while (Date.now() < deadline) {
        let candidate: Buffer | undefined;
        step.onFile = async (_, bytes, frames) => {
          candidate = await frames.whole(bytes);
        };
        const reply = await this.sandbox.slot(() =>
          process.ask(step, Math.min(this.deadlineMs, deadline - Date.now())),
        );
        if (!reply.ok) return reply.transient || value.input !== input ? { ok: true, value } : reply;
        if (!candidate) return { ok: true, value: { ...value, finished: true } };
        value.tries++;
        const fails = await stillFails(candidate);
        if (fails) value.input = candidate;
        step = { request: { op: "shrinkNext", stillFails: fails } };
      }
      return { ok: true, value };
    } finally {
      await process.stop();
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private ask(exchange: Exchange): Promise<Reply<unknown>> {
    return this.pool.use((process) => this.sandbox.slot(() => process.ask(exchange, this.deadlineMs)));
  }

  private makeFiles(request: Request, signal?: AbortSignal): Promise<Reply<MadeFile[]>> {
    return this.makeInputs(request, 0, signal) as Promise<Reply<MadeFile[]>>;
  }

  /** `room` is how many bytes may stay in memory. */
  private async makeInputs(request: Request, room: number, signal?: AbortSignal): Promise<Reply<SearchInput[]>> {
    const made: SearchInput[] = [];
    const onFile: Exchange["onFile"] = async (name, bytes, frames) => {
      const named = name === undefined ? {} : { name };
      if (bytes < Math.min(room, HELD_BYTES.each)) {
        room -= bytes;
        made.push({ ...named, bytes: await frames.whole(bytes) });
        return;
      }
      const location = this.scratchPath();
      const file = openSync(location, "w");
      made.push({ ...named, location });
      await frames.stream(bytes, (piece) => writeFileSync(file, piece)).finally(() => closeSync(file));
    };
    const reply = await this.ask({ request, onFile, signal });
    if (reply.ok) return { ok: true, value: made };
    for (const one of made) if ("location" in one) rmSync(one.location);
    return reply;
  }
}

function sized(location: string): { location: string; size: number } {
  return { location, size: statSync(location).size };
}

function expect<T>(reply: Reply<unknown>, fits: (value: unknown) => value is T): Reply<T> {
  if (!reply.ok) return reply;
  return fits(reply.value) ? { ok: true, value: reply.value } : { ok: false, message: "gave a malformed answer" };
}
