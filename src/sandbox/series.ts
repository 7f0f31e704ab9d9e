import { type Cancel, onAbort } from "./abort.ts";
import type { RunnerPool } from "./pool.ts";
import type { Runner } from "./runner.ts";
import type { MeasuredRun, RunSpec } from "./spec.ts";

export interface JobResult {
  first: number;
  measurements: MeasuredRun[];
}

export interface RunnerJob {
  request: string[];
  specs: RunSpec[];
  signal: Cancel;
  pool(): Promise<RunnerPool>;
  /** Called with no result if the job was cancelled before it started. */
  settle(outcome?: JobResult): void;
  fail(cause: unknown): void;
}

/**
 * Sends several jobs to a runner at once, since waking this process for each job costs more than a small program does.
 * A job is removed from `jobs` when it ends or is returned, so after an error, `jobs[0]` is the job that failed.
 */
export async function runSeries(
  runner: Runner,
  jobs: RunnerJob[],
  describe: (specs: RunSpec[]) => string[],
  giveBack: (job: RunnerJob) => void,
): Promise<void> {
  const followed = (place: number): string[] => (place < jobs.length - 1 ? ["followed="] : []);
  runner.send(...jobs.map(({ request, specs }, place) => [...request, ...followed(place), ...describe(specs)]));
  for (let [job] = jobs; job; [job] = jobs) {
    // Only the last job can be cancelled. An earlier job either ends soon, or becomes the last when the runner returns
    // the jobs after it.
    const reply = await (jobs.length > 1 ? runner.expect("ended", "returned") : awaitEnd(runner, job.signal));
    if ("measurements" in reply) {
      jobs.shift();
      // Later, so that the next job starts before this one's output is read.
      setImmediate(job.settle, reply);
    } else jobs.splice(1, 1).forEach(giveBack);
  }
}

export async function awaitEnd(runner: Runner, signal: Cancel): Promise<JobResult> {
  const cancel = (): void => runner.send(["cancel"]);
  const stopListening = onAbort(signal, cancel);
  try {
    return await runner.expect("ended");
  } finally {
    stopListening();
  }
}
