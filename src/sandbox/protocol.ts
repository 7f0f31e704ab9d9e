import { constants } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { Refusal } from "../model/diagnostic.ts";
import { INTERACTOR_STOPS, KILL_REASONS, type MeasuredRun, type RunSpec } from "./spec.ts";

// Each message is a frame: a 32-bit little-endian length, then that many bytes. A request holds a verb and `key=value`
// fields, each ended by NUL. A reply starts with a line of words. In an `ended` reply, the kept part of stderr follows
// that line. If the line ends with `output`, a short output comes last.
//
// Several jobs may be sent together, and each but the last is marked `followed`. The jobs after a slow job are not run:
// they come back as `returned`.

export type RunnerReply =
  | { kind: "ready" | "started" }
  | { kind: "returned" }
  | { kind: "kernel"; landlockAbi: number; landlockErrno: number; seccomp: boolean }
  | { kind: "tmp"; available: boolean }
  | { kind: "pipes"; input: number; output: number }
  | { kind: "ended"; first: number; measurements: MeasuredRun[] }
  | { kind: "fault"; message: string };

const UNLIMITED = 2 ** 52;
const STDERR_KEPT = 8192;
const MAX_REPLY_BYTES = 65536;
const MIN_FOLDER_BYTES = 64 * 2 ** 20;
const MEASUREMENT = new RegExp(
  ` (\\d+) (-|${[...KILL_REASONS, ...INTERACTOR_STOPS].join("|")})${" (\\d+)".repeat(5)}`,
  "g",
);
const ENDED = new RegExp(`^ended ([01])(?:${MEASUREMENT.source}){1,2}(?: output)?\n`);

export function encodeRequest(fields: readonly string[]): Buffer {
  const unsendable = fields.find((field) => field.includes("\0"));
  if (unsendable !== undefined) {
    throw new Refusal("sandbox-failed", `A command cannot hold a NUL character: ${JSON.stringify(unsendable)}`);
  }
  const frame = Buffer.from(`\0\0\0\0${fields.join("\0")}\0`);
  frame.writeUInt32LE(frame.length - 4);
  return frame;
}

/**
 * `spareFolder` gives an empty folder for a program that has no folder of its own. The runner empties it afterwards.
 */
export function programFields(spec: RunSpec, spareFolder: () => string): string[] {
  const folder = absolute(spec.folder ?? spareFolder());
  const env = { PATH: "/usr/local/bin:/usr/bin:/bin", LANG: "C.UTF-8", HOME: folder, TMPDIR: folder, ...spec.env };
  const { cpuMs, wallMs, memoryKiB, outputBytes, folderBytes } = spec.limits;
  const fields = [
    `program=${spec.profile}`,
    `${spec.folder === undefined ? "borrow" : "folder"}=${folder}`,
    `cpu=${limit(cpuMs * 1000)}`,
    `wall=${limit(wallMs * 1000)}`,
    `memory=${limit(memoryKiB)}`,
    `output=${limit(outputBytes)}`,
    `disk=${limit(folderBytes ?? Math.max(2 * outputBytes, MIN_FOLDER_BYTES))}`,
  ];
  if (spec.rejectingCodes) fields.push(`rejecting=${spec.rejectingCodes.reduce((bits, code) => bits + 2 ** code, 0)}`);
  if (spec.privateTmp) fields.push("tmp=");
  if (spec.processor) fields.push(`processor=${spec.processor}`);
  for (const argument of spec.argv) fields.push(`arg=${argument}`);
  for (const [name, value] of Object.entries(env)) fields.push(`env=${name}=${value}`);
  for (const path of spec.read) fields.push(`read=${absolute(path)}`);
  for (const path of spec.write ?? []) fields.push(`write=${absolute(path)}`);
  for (const key of ["cwd", "stdin", "stdout"] as const) if (spec[key]) fields.push(`${key}=${absolute(spec[key])}`);
  if (spec.stdout && spec.returnsOutput) fields.push("returns=");
  return fields;
}

/** Skips `resolve` where it can, because that is slow over thousands of runs. */
function absolute(path: string): string {
  return isAbsolute(path) ? path : resolve(path);
}

function limit(value: number): number {
  return Math.min(Math.floor(value), UNLIMITED);
}

/** Turns the runner's output, however it is cut into chunks, into replies. An unreadable reply becomes a fault. */
export class ReplyDecoder {
  #rest: Buffer = Buffer.alloc(0);

  push(chunk: Buffer): RunnerReply[] {
    const replies: RunnerReply[] = [];
    this.#rest = this.#rest.length > 0 ? Buffer.concat([this.#rest, chunk]) : chunk;
    while (this.#rest.length >= 4) {
      const end = 4 + this.#rest.readUInt32LE();
      if (end > MAX_REPLY_BYTES) return [...replies, garbled()];
      if (end > this.#rest.length) break;
      replies.push(decodeReply(this.#rest.subarray(4, end)));
      this.#rest = this.#rest.subarray(end);
    }
    return replies;
  }
}

function decodeReply(frame: Buffer): RunnerReply {
  const text = frame.toString("latin1");
  const ended = ENDED.exec(text);
  if (ended) return decodeEnded(ended[0], Number(ended[1]), frame.subarray(ended[0].length));
  if (text === "ready" || text === "started" || text === "returned") return { kind: text };
  if (text.startsWith("fault ")) return { kind: "fault", message: frame.toString("utf8", "fault ".length) };
  if (text === "tmp 0" || text === "tmp 1") return { kind: "tmp", available: text === "tmp 1" };
  const pipes = /^pipes (\d+) (\d+)$/.exec(text);
  if (pipes) return { kind: "pipes", input: Number(pipes[1]), output: Number(pipes[2]) };
  const kernel = /^kernel (\d+) (\d+) ([01])$/.exec(text);
  if (!kernel) return garbled();
  const [, abi, errno, seccomp] = kernel;
  return { kind: "kernel", landlockAbi: Number(abi), landlockErrno: Number(errno), seccomp: seccomp === "1" };
}

function decodeEnded(line: string, first: number, body: Buffer): RunnerReply {
  let offset = 0;
  const measurements: MeasuredRun[] = [...line.matchAll(MEASUREMENT)].map(
    ([, status, reason, cpu, wall, memory, output, total]) => {
      const kept = body.subarray(offset, offset + Math.min(Number(total), 2 * STDERR_KEPT));
      offset += Math.min(Number(total), 2 * STDERR_KEPT);
      const signal = Number(status) & 0x7f;
      return {
        exitCode: signal === 0 ? Number(status) >> 8 : null,
        signal: signal === 0 ? null : signalName(signal),
        killedFor: KILL_REASONS.find((known) => known === reason) ?? null,
        stoppedAs: INTERACTOR_STOPS.find((known) => known === reason),
        cpuMs: Number(cpu) / 1000,
        wallMs: Number(wall) / 1000,
        memoryKiB: Number(memory),
        outputBytes: Number(output),
        stderr: joinEnds(kept, Number(total) - kept.length),
      };
    },
  );
  const [only] = measurements;
  if (only && line.endsWith("output\n")) {
    only.output = body.subarray(offset);
    offset += only.outputBytes;
  }
  return offset === body.length ? { kind: "ended", first, measurements } : garbled();
}

function joinEnds(kept: Buffer, skipped: number): string {
  if (skipped === 0) return kept.toString();
  return `${kept.subarray(0, STDERR_KEPT)}\n[${skipped} bytes left out]\n${kept.subarray(STDERR_KEPT)}`;
}

function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `SIG${signal}`;
}

function garbled(): RunnerReply {
  return { kind: "fault", message: "the runner's reply is garbled" };
}
