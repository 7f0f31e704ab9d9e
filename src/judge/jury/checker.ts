import { digestKey } from "../../cache/digest.ts";
import type { Perishable } from "../../cache/steps.ts";
import { isOtherConvention } from "../../model/conventions.ts";
import type { Content } from "../../model/judgement.ts";
import type { Comparison } from "../../model/problem.ts";
import type { Ruling } from "../classify.ts";
import { findDifference } from "../compare/compare.ts";
import { shorten } from "../excerpt.ts";
import type { JudgeTest } from "../test.ts";
import { credit, readIcpcRuling, readTestlibRuling } from "./conventions.ts";
import { handOverFolder, handOverInput, isIntact, keyOfPass, restoreFiles } from "./handover.ts";
import { askOtherChecker } from "./other-conventions.ts";
import type { JuryFailure, JuryProgram } from "./program.ts";

export interface Checker {
  /** Unset for a built-in checker. */
  program?: JuryProgram;
  /** It judges each of several passes, and writes the next one's input. */
  hasPasses?: boolean;
  check(test: JudgeTest, output: Content): Promise<Ruling>;
}

type CheckerFiles = Record<"input" | "output" | "answer", string>;
type AskChecker = (files: CheckerFiles, test: JudgeTest) => Promise<Ruling | JuryFailure>;

const NO_NEXT_INPUT: Ruling = { verdict: "JE", message: "must print the next pass's input, but printed nothing" };
const ROUNDING_HINT = " (to allow for rounding, problem.yaml needs `checker: float`)";

/** `isEditable`: the user can change the checker, so a message may say how. */
export function builtinChecker(comparison: Comparison, isEditable = false): Checker {
  return {
    async check(test, output) {
      const difference = findDifference(output, test.answer, test.comparison ?? comparison);
      if (!difference) return { verdict: "AC" };
      const { message, place, isRounding } = difference;
      return { verdict: "WA", message: message + (isRounding && isEditable ? ROUNDING_HINT : ""), place };
    },
  };
}

/** With `passes`, it judges each pass. Otherwise it sees only the test's own input. */
export function programChecker(program: JuryProgram, passes?: number): Checker {
  const { convention, args, points, extraCredit } = program.tool;
  const { isModule } = program.executable;
  const isOther = !isModule && isOtherConvention(convention);
  const askOther: AskChecker | false =
    isOther && ((files, { worth }) => askOtherChecker(program, convention, files, worth));
  const ask = askOther || (isModule ? askModule(program) : askProcess(program, passes));
  const { blobs } = program.services.cache;
  return {
    program,
    hasPasses: passes !== undefined,
    async check(given, output) {
      const test = passes || !given.laterPass ? given : { ...given, laterPass: undefined };
      const { input, answer, constants, checkerArgs, laterPass } = test;
      const settings = [isModule ? constants : [convention, args, checkerArgs], points, extraCredit, passes];
      const key = digestKey([
        input.hash,
        output.hash,
        answer.hash,
        settings,
        ...keyOfPass(laterPass),
        ...(isOther ? [test.worth] : []),
      ]);
      const files = { input: input.location, output: output.location, answer: answer.location };
      const said = await program.steps<(Ruling | JuryFailure) & Perishable>("check").get(
        key,
        () => ask(files, test),
        (stored) => "failure" in stored || isIntact(blobs, stored),
      );
      if ("failure" in said) return { verdict: "JE", message: `${program.path} ${said.failure}` };
      return said.verdict === "JE" ? { verdict: "JE", message: `${program.path} ${said.message}` } : said;
    },
  };
}

/**
 * If a checker also rejects the jury's own answer, it is broken. Its rejection of an output is then the jury's fault.
 */
export async function checkFairly(checker: Checker, test: JudgeTest, output: Content): Promise<Ruling> {
  const ruling = await checker.check(test, output);
  if (ruling.verdict !== "WA" || !checker.program || !answerIsAnOutput(checker)) return ruling;
  const own = await checker.check(test, test.answer);
  // The jury's answer may rightly score zero. But if the output scores zero too, the checker may be broken.
  if (own.verdict === "AC" || own.fraction || (own.fraction === 0 && ruling.fraction !== 0)) return ruling;
  return { verdict: "JE", message: `${checker.program.path} rejects the jury's own answer: ${own.message}` };
}

/**
 * Whether the checker must accept the answer file as an output. Under ICPC's convention, that file may hold anything
 * that helps the checker. With several passes, it is not an output of the first pass.
 */
export function answerIsAnOutput({ program, hasPasses }: Checker): boolean {
  return !hasPasses && program?.tool.convention !== "icpc" && !program?.tool.hasFreeAnswers;
}

function askModule(program: JuryProgram): AskChecker {
  return async (files, { constants, laterPass }) => {
    const pass = laterPass && { number: laterPass.number, input: laterPass.input.location };
    const reply = await program.ask((worker, signal) => worker.check({ ...files, pass }, constants, signal));
    if ("failure" in reply) return { ...reply, failure: `failed: ${reply.failure}` };
    const { accepted, fraction, message, nextInput, beatsJury } = reply.value;
    if (nextInput) return handOverInput({ verdict: "AC" }, program.services.cache.blobs.put(nextInput));
    const { extraCredit } = program.tool;
    const ruling =
      fraction === undefined && !accepted
        ? { verdict: "WA" as const, message: shorten(message) }
        : credit(fraction ?? 1, shorten(message), { extraCredit });
    return beatsJury ? { ...ruling, beatsJury } : ruling;
  };
}

function askProcess(program: JuryProgram, passes = 1): AskChecker {
  const { tool, executable, services } = program;
  const { scratch, blobs } = services.cache;
  return async ({ output, answer, ...files }, { checkerArgs = [], laterPass }) => {
    const input = laterPass?.input.location ?? files.input;
    const args = [...tool.args, ...checkerArgs];
    const read = [input, output, answer];
    if (tool.convention === "testlib") {
      const stdout = (laterPass?.number ?? 1) < passes ? scratch.path() : undefined;
      const run = await program.run({ args: [...read, ...args], read, stdout });
      if ("failure" in run) return run;
      const ruling = readTestlibRuling(run, executable.language, tool);
      if (!stdout) return ruling;
      const next = blobs.adopt(stdout);
      return next.size === 0 && ruling.verdict === "AC" ? NO_NEXT_INPUT : handOverInput(ruling, next);
    }
    const folder = scratch.folder();
    restoreFiles(laterPass, folder);
    const run = await program.run({ args: [input, answer, `${folder}/`, ...args], stdin: output, read, folder });
    const ruling = "failure" in run ? run : handOverFolder(blobs, readIcpcRuling(run, folder), folder);
    scratch.giveBack(folder);
    return ruling;
  };
}
