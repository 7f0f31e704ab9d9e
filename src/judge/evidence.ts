import type { Content, Evidence, Test } from "../model/judgement.ts";
import type { DifferencePlace } from "./compare/compare.ts";
import { excerpt, excerptAround } from "./excerpt.ts";

const STDERR_SHOWN = 1500;

/** `place` is where a built-in checker rejected the output. */
export function gatherEvidence(
  { input, answer }: Test,
  output: Content,
  stderr: string,
  place?: DifferencePlace,
): Evidence {
  const expected = excerptAround(answer, place?.answerOffset ?? 0);
  const actual = excerptAround(output, place?.outputOffset ?? 0);
  return {
    input: excerpt(input),
    expected: expected.text,
    actual: actual.text,
    stderr: clipStderr(stderr),
    rejected: place && { expected: expected.token, actual: actual.token },
  };
}

/** Keeps the start of a sanitizer's report, and the end of any other message: the cause is there. */
function clipStderr(stderr: string): string {
  const report = stderr.search(/^.*(ERROR: \w+Sanitizer|runtime error: )/m);
  if (report >= 0) return stderr.slice(report, report + STDERR_SHOWN);
  return stderr.length > STDERR_SHOWN ? `…${stderr.slice(-STDERR_SHOWN)}` : stderr;
}
