import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Cache } from "../cache/cache.ts";
import { Refusal } from "../model/diagnostic.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Measurement, RunLimits, Turn } from "../sandbox/spec.ts";
import { Rejection } from "./rejection.ts";

const COMPILE_LIMITS: RunLimits = {
  cpuMs: 60_000,
  wallMs: 90_000,
  memoryKiB: 2 * 2 ** 20,
  outputBytes: 256 * 2 ** 20,
};

const FAULTS_OF_A_NAME = ["ENAMETOOLONG", "EISDIR", "ENOTDIR", "EEXIST"];
const NEARLY_FULL_BYTES = 32 * 2 ** 20;

export interface Step {
  env?: Record<string, string>;
  read?: string[];
  /** A file that takes standard output. */
  stdout?: string;
  cwd?: string;
  limits?: Partial<RunLimits>;
  /** Changes the compile's own place in the queue. */
  turn?: Turn;
  /** What a message calls the command. Default: "The compiler". */
  subject?: string;
}

/** The compiler passed one of its limits. */
export class CompilerStopped extends Rejection {}

/** A scratch folder for one compile. Beside the toolchain, it is all that the compiler can read or write. */
export class Workspace {
  readonly root: string;
  /** Holds the copy of the program. Commands start here. */
  readonly source: string;
  readonly output: string;
  readonly #cache: Cache;
  readonly #sandbox: Sandbox;
  readonly #read: string[];
  readonly #turn: Turn;

  constructor(cache: Cache, sandbox: Sandbox, read: string[], turn: Turn = {}) {
    this.root = cache.scratch.folder();
    this.source = join(this.root, "source");
    this.output = join(this.root, "output");
    for (const folder of [this.source, this.output]) mkdirSync(folder);
    this.#cache = cache;
    this.#sandbox = sandbox;
    this.#read = read;
    this.#turn = turn;
  }

  get hasFreeProcessor(): boolean {
    return this.#sandbox.hasFreeSlot;
  }

  /** For work that programs share, which none of their files may influence. */
  async apart<Result>(work: (workspace: Workspace) => Promise<Result>, read = this.#read): Promise<Result> {
    return new Workspace(this.#cache, this.#sandbox, read, this.#turn).use(work);
  }

  /** Does the work, and then removes the folder. */
  async use<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    try {
      return await work(this);
    } finally {
      this.#cache.scratch.discard(this.root);
    }
  }

  /** Writes files under a folder, by their relative paths. */
  write(folder: string, files: Iterable<readonly [string, string | Buffer]>): void {
    for (const [name, bytes] of files) {
      try {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), bytes, { mode: 0o755 });
      } catch (cause) {
        if (!FAULTS_OF_A_NAME.includes((cause as NodeJS.ErrnoException).code ?? "")) throw cause;
        throw new Rejection(`${name}: the name is too long, or is that of both a file and a folder.`);
      }
    }
  }

  /** Reads a file of the output folder and removes it. */
  take(name: string): Buffer {
    const location = join(this.output, name);
    if (!statSync(location, { throwIfNoEntry: false })?.isFile()) throw new Rejection("The compiler wrote nothing.");
    const bytes = readFileSync(location);
    rmSync(location);
    return bytes;
  }

  /** Runs a command confined, and gives what it printed. Throws a `Rejection` where it fails. */
  async run(argv: string[], step: Step = {}): Promise<string> {
    const limits = { ...COMPILE_LIMITS, ...step.limits };
    const PATH = `${dirname(argv[0] ?? "")}:/usr/local/bin:/usr/bin:/bin`;
    const measurement = await this.#sandbox.run(
      {
        argv,
        profile: "tool",
        env: { PATH, TMPDIR: this.root, LC_ALL: "C.UTF-8", ...step.env },
        read: [...this.#read, ...(step.read ?? [])],
        folder: this.root,
        cwd: step.cwd ?? this.source,
        stdout: step.stdout,
        limits,
      },
      { ...this.#turn, ...step.turn },
    );
    if (measurement.killedFor === "cancelled") throw new Refusal("cancelled", "Compiling was cancelled.");
    keepOnlyPlainFiles(this.output);
    if (measurement.exitCode === 0 && !measurement.killedFor) return measurement.stderr;
    // When the assembler or the linker exceeds the file size limit, the compiler reports that as its own bug.
    if (measurement.stderr.includes("File size limit exceeded")) {
      throw new CompilerStopped(explainEnd({ ...measurement, killedFor: "output" }, limits));
    }
    const { bavail, bsize } = statfsSync(this.root);
    if (bavail * bsize < NEARLY_FULL_BYTES && !measurement.killedFor) {
      throw new Refusal("disk-full", `The disk that holds ${this.#cache.root} is full.`);
    }
    const printed = measurement.stderr.replaceAll(`${this.source}/`, "").replaceAll(`${this.root}/`, "");
    const message = [explainEnd(measurement, limits, step.subject), printed.trim()].filter(Boolean).join("\n");
    throw measurement.killedFor ? new CompilerStopped(message) : new Rejection(message);
  }
}

/** ojpack reads the output folder outside the sandbox, so a link there could make it read any file. */
function keepOnlyPlainFiles(output: string): void {
  if (!lstatSync(output, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Rejection("The compiler removed its output folder.");
  }
  prune(output, 0);
}

function prune(folder: string, depth: number): void {
  if (depth > 32 || folder.length > 3000) throw new Rejection("The compiler nested its output too deeply.");
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const location = join(folder, entry.name);
    if (entry.isDirectory()) prune(location, depth + 1);
    else if (entry.isFile()) chmodSync(location, 0o755);
    else rmSync(location);
  }
}

function explainEnd(
  { killedFor, signal, exitCode, stderr }: Measurement,
  limits: RunLimits,
  subject = "The compiler",
): string {
  const excess = {
    cpu: `took more than ${limits.cpuMs / 1000} s`,
    wall: `took more than ${limits.wallMs / 1000} s`,
    memory: `needed more than ${limits.memoryKiB / 1024} MB of memory`,
    output: `wrote more than ${limits.outputBytes / 2 ** 20} MB`,
    folder: "wrote too much",
    tasks: "started too many processes",
    cancelled: "was cancelled",
    rejected: "was cancelled",
  };
  if (killedFor) return `${subject} was stopped: it ${excess[killedFor]}.`;
  if (signal) return `${subject} was ended by ${signal}.`;
  return stderr.trim() ? "" : `${subject} failed with exit code ${exitCode}.`;
}

/** If every attempt is rejected, the first attempt's message is reported. */
export async function firstToCompile(attempts: (() => Promise<unknown>)[]): Promise<unknown> {
  let first: Rejection | undefined;
  for (const attempt of attempts) {
    try {
      return await attempt();
    } catch (cause) {
      if (!isSourceAtFault(cause)) throw cause;
      first ??= cause;
    }
  }
  throw first;
}

/** The compiler ran to its end and refused the source, so another dialect may do. */
export function isSourceAtFault(cause: unknown): cause is Rejection {
  return cause instanceof Rejection && !(cause instanceof CompilerStopped);
}

/** Whether a compiler takes the source. */
export function succeeds(attempt: Promise<unknown>): Promise<boolean> {
  return attempt.then(
    () => true,
    (cause) => (cause instanceof Rejection ? false : Promise.reject(cause)),
  );
}
