import { accessSync, constants, existsSync } from "node:fs";
import type { JudgeTest, Jury } from "../../judge/jury.ts";
import type { Compiled } from "../../languages/executable.ts";
import { hasErrors, warning } from "../../model/diagnostic.ts";
import type { Limits, Program } from "../../model/problem.ts";
import { confirmData } from "../build/confirm.ts";
import { repeatReference } from "../build/repeat-reference.ts";
import { derivesTimeLimit, settleLimits } from "../build/time-limit.ts";
import { chooseTests, type Data, prepareData } from "../data/prepare.ts";
import { isBehind, publish, survey } from "../publish/publish.ts";
import type { Workshop } from "../workshop.ts";

/** What judging anyone's program takes. */
export interface Courtroom {
  jury: Jury;
  tests: JudgeTest[];
  limits: Limits;
  data: Data;
}

/** Builds only what judging needs. With `update`, a tests/ that is behind is cross-checked and brought up to date. */
export async function openCourtroom(
  workshop: Workshop,
  { tests, update = false }: { tests?: string[]; update?: boolean },
): Promise<Courtroom | undefined> {
  const { data } = await prepareData(workshop, { tests: derivesTimeLimit(workshop) ? undefined : tests });
  if (!data) return undefined;
  if (!update || !workshop.problem.policy.writable)
    workshop.diagnostics.push(...(await repeatReference(workshop, data, [])));
  else await updateTests(workshop, data);
  if (workshop.failed) return undefined;
  return { jury: data.jury, tests: chooseTests(data.tests, tests), limits: await settleLimits(workshop, data), data };
}

/** One of the package's own solutions is compiled as the package says; anything else sees only itself. */
export function compileSubmission(workshop: Workshop, submission: Program): Promise<Compiled> {
  const { problem, engine, options } = workshop;
  const own = [...problem.solutions, problem.oracle].find((one) => one?.program.location === submission.location);
  const program = { ...(own?.program ?? submission), sanitize: options.sanitize };
  return own ? workshop.compile(program, "solution") : engine.compiler.compile(program, "submission", problem);
}

/** False where the data is at fault. What merely keeps tests/ from being written does not stop the judging. */
async function updateTests(workshop: Workshop, data: Data): Promise<boolean> {
  const found = await survey(workshop, data);
  if (!isBehind(found)) return true;
  const { diagnostics } = workshop;
  diagnostics.push(...(await confirmData(workshop, data)));
  if (hasErrors(diagnostics)) return false;
  const file = found.blocking.size > 0 ? `tests/${[...found.blocking.keys()][0]}` : "tests/";
  if (found.blocking.size === 0 && isWritable(workshop.problem.root, found.folder))
    await publish(workshop, found, false);
  else
    diagnostics.push(
      warning("tests-differ", 'cannot be updated, so the tests were judged as planned; see "ojpack build"', { file }),
    );
  return true;
}

function isWritable(root: string, folder: string): boolean {
  try {
    accessSync(existsSync(folder) ? folder : root, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
