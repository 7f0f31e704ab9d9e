import { chmodSync, copyFileSync, lstatSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import type { Cache } from "../cache/cache.ts";
import { NEW_COPY } from "../cache/copy.ts";
import type { Executable } from "../languages/executable.ts";
import type { Content } from "../model/judgement.ts";
import type { Measurement, RunLimits, RunSpec, Turn } from "../sandbox/spec.ts";
import { interactorVerdict } from "./blame.ts";
import type { Ruling } from "./classify.ts";
import { readIcpcRuling, readTestlibRuling } from "./conventions.ts";
import type { JudgeTest, Jury, ReadyTool } from "./jury.ts";
import { JURY_MEMORY_KIB } from "./tool.ts";

/** What one run of a solution left, before any verdict. */
export interface Execution {
  measurement: Measurement;
  /** What the checker reads. In an interaction, the file that the interactor wrote. */
  output: Content;
  /** The output file that the problem names was not written. */
  missingOutput?: boolean;
  dialogue?: { interactor: Ruling; endedFirst: "solution" | "interactor" };
}

export type RunTurn = Turn & { signal?: AbortSignal; transcript?: string };

/** Runs a solution once: on the standard streams, on named files, or against the interactor. */
export function execute(
  jury: Jury,
  executable: Executable,
  test: JudgeTest,
  limits: RunLimits,
  turn: RunTurn = {},
): Promise<Execution> {
  const spec: RunSpec = { ...executable.launch(limits.memoryKiB), profile: "solution", ...executable.needs, limits };
  if (jury.interactor) return interact(jury, jury.interactor, spec, test, turn);
  const { io } = jury.problem;
  return io.input || io.output ? runOnFiles(jury, spec, test, turn) : runOnStreams(jury, spec, test, turn);
}

async function runOnStreams({ engine }: Jury, spec: RunSpec, test: JudgeTest, turn: RunTurn): Promise<Execution> {
  const stdout = engine.cache.scratch.path();
  const measurement = await engine.sandbox.run({ ...spec, stdin: test.input.location, stdout }, turn);
  return { measurement, ...keepOutput(engine.cache, stdout, measurement, test) };
}

async function runOnFiles(jury: Jury, spec: RunSpec, test: JudgeTest, turn: RunTurn): Promise<Execution> {
  const { cache, sandbox } = jury.engine;
  const { io } = jury.problem;
  const folder = cache.scratch.folder();
  const stdout = cache.scratch.path();
  if (io.input) copyFileSync(test.input.location, join(folder, io.input), NEW_COPY);
  const stdin = io.input ? undefined : test.input.location;
  const measurement = await sandbox.run({ ...spec, folder, stdin, stdout }, turn);
  const kept = keepOutput(cache, io.output ? join(folder, io.output) : stdout, measurement, test);
  cache.scratch.discard(folder);
  rmSync(stdout, { force: true });
  return { measurement: { ...measurement, outputBytes: Math.max(measurement.outputBytes, kept.output.size) }, ...kept };
}

async function interact(
  { engine }: Jury,
  { tool, convention, args, points, extraCredit }: ReadyTool,
  spec: RunSpec,
  test: JudgeTest,
  turn: RunTurn,
): Promise<Execution> {
  const folder = engine.cache.scratch.folder();
  const written = join(folder, "tout");
  const [input, answer] = [test.input.location, test.answer.location];
  const icpc = convention === "icpc" && !tool.executable.isModule;
  const files = icpc ? [input, answer, `${folder}/`] : [input, written, answer];
  const launch = tool.executable.isModule
    ? (await import("./worker/module-worker.ts")).interactorLaunch(tool.executable, test.constants, JURY_MEMORY_KIB)
    : undefined;
  const call = { args: [...files, ...args, ...(test.checkerArgs ?? [])], read: [input, answer], folder };
  const toolSpec = { ...tool.spec(call, launch), rejectingCodes: icpc ? [43] : [1, 2] };
  toolSpec.limits.wallMs += spec.limits.wallMs;
  const interaction = await engine.sandbox.interact(spec, toolSpec, turn);
  const { interactor } = interaction;

  const ruling = icpc
    ? readIcpcRuling(interactor, folder)
    : readTestlibRuling(
        interactor,
        tool.executable.language,
        tool.executable.isModule ? { extraCredit } : { points, extraCredit },
      );
  const { solution, endedFirst } = interaction;
  const dialogue = { interactor: interactorVerdict(interaction, tool, ruling), endedFirst };
  const { output } = keepOutput(engine.cache, written, solution, test);
  engine.cache.scratch.discard(folder);
  return { measurement: solution, output, dialogue };
}

/** Only a regular file counts: through a link, a solution could hand in the answer file as its own. */
function keepOutput(
  cache: Cache,
  location: string,
  run: Measurement,
  { answer }: JudgeTest,
): Pick<Execution, "output" | "missingOutput"> {
  const stats = lstatSync(location, { throwIfNoEntry: false });
  if (!stats?.isFile()) return { output: cache.blobs.put(""), missingOutput: true };
  if ((stats.mode & 0o777) !== 0o644) chmodSync(location, 0o644);
  if (run.killedFor) truncateSync(location, Math.min(stats.size, KEPT_OF_A_STOPPED_RUN));
  const isSlowToHash = stats.size === answer.size && stats.size >= LARGE_OUTPUT;
  return { output: cache.blobs.adopt(location, isSlowToHash ? answer.hash : undefined) };
}

const KEPT_OF_A_STOPPED_RUN = 4096;
const LARGE_OUTPUT = 2 ** 16;
