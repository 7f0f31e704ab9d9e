import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { NEW_COPY } from "../../cache/copy.ts";
import type { Problem } from "../../model/problem.ts";
import { SHORT_OUTPUT_BYTES } from "../../sandbox/spec.ts";
import { type Checker, checkFairly } from "../jury/checker.ts";
import type { Services } from "../services.ts";
import { keepOutput } from "./keep-output.ts";
import type { TaskType } from "./task-type.ts";

/** The solution reads an input and writes an output: on the standard streams, or in the files that `io` names. */
export function batchTask({ cache, sandbox }: Services, io: Problem["io"], checker: Checker): TaskType {
  const { blobs, scratch } = cache;
  const runOnStreams: TaskType["execute"] = async (solution, test, turn) => {
    const { input } = test.laterPass ?? test;
    const stdout = scratch.path();
    // A short output comes back in memory. It probably equals the answer, which the cache already holds.
    const returnsOutput = test.answer.size > 0 && test.answer.size <= SHORT_OUTPUT_BYTES;
    const spec = { ...solution, stdin: input.location, stdout, returnsOutput };
    const { output, ...measurement } = await sandbox.run(spec, turn);
    if (output) return { measurement, output: blobs.put(output) };
    return { measurement, ...keepOutput(blobs, stdout, measurement, test.answer) };
  };
  const runOnFiles: TaskType["execute"] = async (solution, test, turn) => {
    const { input } = test.laterPass ?? test;
    const folder = scratch.folder();
    const stdout = scratch.path();
    if (io.input) copyFileSync(input.location, join(folder, io.input), NEW_COPY);
    const run = await sandbox.run({ ...solution, folder, stdin: io.input ? undefined : input.location, stdout }, turn);
    const kept = keepOutput(blobs, io.output ? join(folder, io.output) : stdout, run, test.answer);
    scratch.discard(folder);
    rmSync(stdout, { force: true });
    return { measurement: { ...run, outputBytes: Math.max(run.outputBytes, kept.output.size) }, ...kept };
  };
  return {
    settings: io,
    keyOf: (test) => (test.laterPass ?? test).input.hash,
    execute: io.input || io.output ? runOnFiles : runOnStreams,
    findFault: ({ missingOutput }, ownFault) =>
      ownFault ?? (missingOutput ? { verdict: "WA", message: `did not write ${io.output}` } : undefined),
    check: ({ output }, test) => checkFairly(checker, test, output),
  };
}
