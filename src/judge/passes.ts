import { readFileSync, writeFileSync } from "node:fs";
import type { Content } from "../model/judgement.ts";
import type { Ruling } from "./classify.ts";
import { openPass } from "./jury/handover.ts";
import type { Jury } from "./jury/jury.ts";
import type { Execution } from "./tasks/task-type.ts";
import type { JudgeTest } from "./test.ts";

/**
 * One run of a solution, and the ruling on it. With several passes, it is the last pass, with the highest time and
 * memory of all passes.
 */
export interface TestRun {
  test: JudgeTest;
  execution: Execution;
  ruling: Ruling;
  /** The interpreter, where the first one that was tried could not run the program. */
  runtime?: string;
  /** In a problem with several passes: each that was run. */
  passes?: PassRecord[];
}

export interface PassRecord {
  input: Content;
  output: Content;
  /** Both sides of an interaction, if they were recorded. */
  dialogue?: string;
}

/** The line between two passes in a transcript. */
const PASS_BREAK = "---\n";
const MOST_TRANSCRIBED = 2 ** 20;

/** Runs pass after pass, for as long as each ruling brings the next one's input. */
export async function runPasses(
  { problem, programs, services }: Jury,
  test: JudgeTest,
  runPass: (test: JudgeTest) => Promise<TestRun>,
  transcript?: string,
): Promise<TestRun> {
  const most = problem.passes ?? 1;
  const runs: TestRun[] = [];
  const passes: PassRecord[] = [];
  let run: TestRun;
  let pass: JudgeTest["laterPass"];
  do {
    run = await runPass(pass ? { ...test, laterPass: pass } : test);
    const { execution, ruling } = run;
    if (most === 1 && !ruling.next) return run;
    const dialogue = transcript && execution.dialogue && readFileSync(transcript, "utf8");
    runs.push(run);
    passes.push({ input: (pass ?? test).input, output: execution.output, dialogue });
    pass = ruling.next && openPass(services.cache.blobs, ruling.next, runs.length + 1);
  } while (pass && pass.number <= most);

  if (transcript) writeFileSync(transcript, passes.map(transcribe).join(PASS_BREAK));
  const giver = (programs.interactor ?? programs.checker)?.path;
  const cause = pass
    ? `${giver} asks for pass ${pass.number}, but problem.yaml allows ${most === 1 ? "only one; set passes" : most}`
    : "the next pass's input was removed from the cache";
  const ruling: Ruling = run.ruling.next ? { verdict: "JE", message: cause } : numbered(run.ruling, runs.length);
  const runtime = runs.find((one) => one.runtime)?.runtime;
  return { test, execution: { ...run.execution, measurement: mostUsed(run, runs) }, ruling, runtime, passes };
}

function numbered(ruling: Ruling, pass: number): Ruling {
  return ruling.verdict === "AC" ? ruling : { ...ruling, message: `pass ${pass}: ${ruling.message || ruling.verdict}` };
}

/** The limits hold for each pass, so the passes' times are not added. */
function mostUsed(last: TestRun, runs: TestRun[]): Execution["measurement"] {
  const most = (part: "cpuMs" | "wallMs" | "memoryKiB"): number =>
    Math.max(...runs.map(({ execution }) => execution.measurement[part]));
  return { ...last.execution.measurement, cpuMs: most("cpuMs"), wallMs: most("wallMs"), memoryKiB: most("memoryKiB") };
}

function transcribe({ input, output, dialogue }: PassRecord): string {
  const side = (mark: string, { location, size }: Content): string => {
    const text = size > MOST_TRANSCRIBED ? `(${size} bytes)` : readFileSync(location, "utf8");
    return text.replace(/[^\n]*\n|[^\n]+/g, (line) => mark + withLineEnd(line));
  };
  return dialogue === undefined ? side("< ", input) + side("> ", output) : withLineEnd(dialogue);
}

function withLineEnd(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
