import { digestKey } from "../cache/digest.ts";
import type { Perishable } from "../cache/steps.ts";
import type { Content } from "../model/judgement.ts";
import type { Ruling } from "./classify.ts";
import { findDifference } from "./compare/compare.ts";
import { credit, readIcpcRuling, readTestlibRuling } from "./conventions.ts";
import { shorten } from "./excerpt.ts";
import type { JudgeTest, Jury, ReadyTool } from "./jury.ts";
import { describeFailure } from "./tool.ts";

type Check = Ruling & Perishable;

const ROUNDING_HINT = " (to allow for rounding, problem.yaml needs `checker: float`)";

/** The checker's ruling on an output. */
export async function check(jury: Jury, test: JudgeTest, output: Content): Promise<Ruling> {
  const { checker } = jury;
  if (checker.kind === "builtin") {
    const difference = findDifference(output, test.answer, test.comparison ?? checker.comparison);
    if (!difference) return { verdict: "AC" };
    const hint = difference.isRounding && jury.problem.policy.writable ? ROUNDING_HINT : "";
    return { verdict: "WA", message: difference.message + hint, place: difference.place };
  }
  const { transient: _, ...ruling } = await askChecker(jury, checker, test, output);
  if (ruling.verdict === "JE") return { verdict: "JE", message: `${checker.program.path} ${ruling.message}` };
  if (ruling.verdict === "AC" || !answerIsAnOutput(jury)) return ruling;
  const own = await askChecker(jury, checker, test, test.answer);
  // The answer may be a baseline worth nothing, but zero for both is also what a broken checker gives.
  if (own.verdict === "AC" || own.fraction || (own.fraction === 0 && ruling.fraction !== 0)) return ruling;
  return { verdict: "JE", message: `${checker.program.path} rejects the jury's own answer: ${own.message}` };
}

/** ICPC's answer files, and an interactor's, may hold anything that helps the checker. */
export function answerIsAnOutput({ checker, interactor }: Jury): boolean {
  return !interactor && (checker.kind === "builtin" || checker.convention === "testlib");
}

export function askChecker(jury: Jury, checker: ReadyTool, test: JudgeTest, output: Content): Check | Promise<Check> {
  const { tool, convention } = checker;
  const args = [...checker.args, ...(test.checkerArgs ?? [])];
  const settings = [
    tool.executable.isModule ? test.constants : [convention, args],
    checker.points,
    checker.extraCredit,
  ];
  const key = digestKey([test.input.hash, output.hash, test.answer.hash, settings]);
  const files = { input: test.input.location, output: output.location, answer: test.answer.location };
  return tool
    .steps<Check>("check")
    .get(key, () =>
      tool.executable.isModule ? askModule(checker, files, test) : runChecker(jury, checker, files, args),
    );
}

type Files = Record<"input" | "output" | "answer", string>;

async function askModule({ tool, extraCredit }: ReadyTool, files: Files, test: JudgeTest): Promise<Check> {
  const reply = await (await tool.worker()).check(files, test.constants);
  if (!reply.ok) return { verdict: "JE", message: `failed: ${describeFailure(reply)}`, transient: reply.transient };
  const { accepted, fraction, message } = reply.value;
  if (fraction !== undefined) return credit(fraction, shorten(message), { extraCredit });
  return accepted ? { verdict: "AC" } : { verdict: "WA", message: shorten(message) };
}

async function runChecker(jury: Jury, checker: ReadyTool, files: Files, args: string[]): Promise<Check> {
  const { tool, convention } = checker;
  const { input, output, answer } = files;
  const read = [input, output, answer];
  const folder = convention === "icpc" ? jury.engine.cache.scratch.folder() : undefined;
  const run = await tool.run(
    folder
      ? { args: [input, answer, `${folder}/`, ...args], stdin: output, read, folder }
      : { args: [input, output, answer, ...args], read },
  );
  const breach = tool.breach(run);
  const ruling = folder ? readIcpcRuling(run, folder) : readTestlibRuling(run, tool.executable.language, checker);
  if (folder) jury.engine.cache.scratch.giveBack(folder);
  return breach ? { verdict: "JE", message: breach, transient: true } : ruling;
}
