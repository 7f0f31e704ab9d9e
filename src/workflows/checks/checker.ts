import { readFileSync } from "node:fs";
import { BUILTIN_CHECKERS } from "../../formats/native/builtin-checkers.ts";
import type { Ruling } from "../../judge/classify.ts";
import { findDifference } from "../../judge/compare/compare.ts";
import { answerIsAnOutput, checkFairly } from "../../judge/jury/checker.ts";
import type { JudgeTest } from "../../judge/test.ts";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { TestData } from "../data/answers.ts";

type Alterations = Record<string, (answer: string) => string>;

const MAX_PROBE_BYTES = 16 * 2 ** 20;
const JUNK = "junk output";

const DAMAGE: Alterations = {
  "empty output": () => "",
  "the answer without its last token": (answer) => answer.trimEnd().slice(0, lastTokenStart(answer.trimEnd())),
  [JUNK]: () => "?junk -99999999999999999999999 nan\n",
};

const VARIANTS: Alterations = {
  ...DAMAGE,
  "CRLF line ends": (answer) => answer.replaceAll("\n", "\r\n"),
  "all tokens on one line": (answer) => answer.replaceAll("\n", "  "),
  "a blank line first": (answer) => `\n${answer}`,
  "an extra token": (answer) => `${answer}0\n`,
  "a changed digit": (answer) => answer.replace(/\d(?=\s*$)/, (digit) => `${(Number(digit) + 1) % 10}`),
  "a leading zero": (answer) => answer.replace(/\d/, "0$&"),
  "a plus sign": (answer) => answer.replace(/\d/, "+$&"),
  "letters in the other case": (answer) =>
    answer === answer.toUpperCase() ? answer.toLowerCase() : answer.toUpperCase(),
};

/** Some checkers never read the answer file. So each hand-written answer is checked as if it were an output. */
export async function givenAnswers({ jury, tests }: TestData): Promise<Diagnostic[]> {
  const { checker, programs, services } = jury;
  if (!checker.program || programs.interactor || !answerIsAnOutput(checker)) return [];
  const { path } = checker.program;
  const faults = await services.sandbox.map(
    tests.filter(({ givenAnswer }) => givenAnswer),
    async (test) => {
      const { verdict, message, fraction } = await checker.check(test, test.answer);
      if (verdict === "AC" || fraction !== undefined) return [];
      const cause = verdict === "JE" ? `could not be checked: ${message}` : `fails ${path}: ${message}`;
      return [error("bad-answer", `the hand-written answer of ${test.name} ${cause}`, test.planned.origin)];
    },
    (found) => found.length > 0,
  );
  return faults.flat();
}

/** Contestants print anything: the checker must neither accept it nor crash. */
export async function checkerRobustness(data: TestData): Promise<Diagnostic[]> {
  const { programs, problem } = data.jury;
  if (!programs.checker || programs.interactor) return [];
  const where = { file: programs.checker.path };
  const fault = problem.policy.strict ? error : warning;
  const trials = await probe(data, DAMAGE);
  const crash = trials.find(({ ruling }) => ruling.verdict === "JE");
  if (crash)
    return [fault("checker-failed", `fails on ${crash.what} for ${crash.test.name}: ${crash.ruling.message}`, where)];
  const accepted = trials.filter(
    ({ ruling }) => ruling.verdict === "AC" && !ruling.next && ruling.points !== 0 && ruling.fraction !== 0,
  );
  if (accepted.length === 0) return [];
  const report = accepted.some(({ what }) => what === JUNK) ? fault : warning;
  const message = `accepts ${accepted.map(({ what }) => what).join(", and ")} for ${accepted[0]?.test.name}`;
  return [report("lax-checker", message, where)];
}

/** Exports put a built-in in place of a checker that declares `equivalentTo`, so the claim must hold. */
export async function checkerEquivalence(data: TestData): Promise<Diagnostic[]> {
  const { checker } = data.jury.programs;
  const claim = (await checker?.definition())?.equivalentTo;
  if (claim === undefined) return [];
  const refute = (cause: string): Diagnostic[] => [
    error("checker-not-equivalent", `declares itself equivalent to "${claim}", but ${cause}`, {
      file: checker?.path,
    }),
  ];
  const comparison = BUILTIN_CHECKERS.get(claim);
  if (!comparison) return refute("no built-in checker has that name");
  for (const { what, test, output, ruling } of await probe(data, VARIANTS)) {
    const builtin = findDifference(output, test.answer, comparison) ? "WA" : "AC";
    if (ruling.verdict !== builtin)
      return refute(`gives ${ruling.verdict}, not ${builtin}, for ${what} on ${test.name}`);
  }
  return [];
}

/** Tries altered answers, on the small test with the longest answer. */
async function probe(
  { tests, jury }: TestData,
  alterations: Alterations,
): Promise<{ what: string; test: JudgeTest; output: Content; ruling: Ruling }[]> {
  const cost = ({ input, answer }: JudgeTest): number =>
    input.size + answer.size < 10_000 ? -answer.size : input.size + answer.size;
  const test = tests.reduce((a, b) => (cost(b) < cost(a) ? b : a));
  if (test.answer.size > MAX_PROBE_BYTES) return [];
  const answer = readFileSync(test.answer.location, "latin1");
  if (answer.trim() === "") return [];
  return Promise.all(
    Object.entries(alterations).map(async ([what, alter]) => {
      const output = jury.services.cache.blobs.put(Buffer.from(alter(answer), "latin1"));
      return { what, test, output, ruling: await checkFairly(jury.checker, test, output) };
    }),
  );
}

function lastTokenStart(text: string): number {
  return Math.max(text.lastIndexOf(" "), text.lastIndexOf("\n")) + 1;
}
