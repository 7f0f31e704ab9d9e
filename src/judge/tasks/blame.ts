import type { Interaction } from "../../sandbox/spec.ts";
import type { Ruling } from "../classify.ts";
import type { JuryProgram } from "../jury/program.ts";

/** Uncaught errors that mean the input ended too early. Any other crash is the interactor's own fault. */
const END_OF_INPUT = [
  // Python
  /^EOFError\b/m,
  /^ValueError: (invalid literal for int\(\).*|could not convert string to float): b?''$/m,
  /^ValueError: not enough values to unpack \(expected .*, got 0\)$/m,
  // Java
  /^Exception in thread .* java\.(util\.NoSuchElementException(: No line found)?|io\.EOFException)$/m,
  /^Exception in thread .* java\.lang\.NumberFormatException: (null|Cannot parse null string.*)$/m,
  /^Exception in thread .* java\.lang\.NullPointerException: .*"java\.io\.BufferedReader\.readLine\(\)" is null$/m,
];

/** What the interactor's `ruling` counts as. A failure of the interactor that the solution caused is not JE. */
export function interactorVerdict(interaction: Interaction, program: JuryProgram, ruling: Ruling): Ruling {
  const { solution, interactor, endedFirst } = interaction;
  const { path } = program;
  if (interactor.stoppedAs === "overworked") {
    return { verdict: "TLE", message: `kept sending queries until ${path} ran out of time (limits.jury_time)` };
  }
  const endedTooSoon: Ruling = { verdict: "WA", message: "ended before the conversation was over" };
  if (interactor.stoppedAs === "abandoned") return endedTooSoon;
  const stop = program.describeStop(interactor);
  if (stop) return { verdict: "JE", message: `${path} ${stop}` };
  if (ruling.verdict !== "JE") return ruling;
  const causedBySolution = solution.exitCode !== 0 || END_OF_INPUT.some((error) => error.test(interactor.stderr));
  if (endedFirst === "solution" && causedBySolution) return endedTooSoon;
  return { verdict: "JE", message: `${path} ${ruling.message}` };
}
