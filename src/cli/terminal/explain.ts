import { type Judgement, shownVerdict, type TestResult } from "../../model/judgement.ts";
import { formatScore } from "../../model/units.ts";
import { type Look, paintVerdict } from "./look.ts";
import { indent, inert, inertName, tabulate } from "./text.ts";

/** Why a solution failed: the compiler's error, or its first failing test with the texts that show it. */
export function explainFailure(look: Look, judgement: Judgement): string[] {
  const { path, message = "" } = judgement;
  const title = `${look.paint("bold", inertName(path))}: ${paintVerdict(look, shownVerdict(judgement))}`;
  const failure = judgement.tests.find((result) => shownVerdict(result) === shownVerdict(judgement));
  if (!failure) return [title, indent(inert(message.trimEnd()), 2)];
  const cause = failure.message ? `: ${inert(failure.message)}` : "";
  return [`${title} on ${inertName(failure.name)}${cause}`, ...showEvidence(look, failure)];
}

export function showEvidence(
  look: Look,
  { verdict, evidence, passes }: Pick<TestResult, "verdict" | "evidence" | "passes">,
): string[] {
  if (!evidence) return [];
  const { input, expected, actual, stderr, dialogue } = evidence;
  const compared = (verdict === "WA" || verdict === "JE") && expected + actual !== "";
  // With passes, the answer may not be what the failed pass should have printed.
  const hasExpected = !passes || expected !== "";
  return [
    ...showText(look, "input", input),
    ...(dialogue ? showText(look, `dialogue (> solution, < ${passes ? "jury" : "interactor"})`, dialogue) : []),
    ...(compared && hasExpected ? showText(look, "expected", expected) : []),
    ...(compared && (hasExpected || !dialogue) ? showText(look, "actual", actual) : []),
    ...(stderr.trim() ? showText(look, "stderr", stderr) : []),
  ];
}

export function showText(look: Look, label: string, text: string): string[] {
  const lines =
    text === ""
      ? [look.paint("dim", "(empty)")]
      : inert(text.replace(/\r?\n$/, "").replaceAll("\r\n", "\n")).split("\n");
  return [`  ${look.paint("dim", label)}`, ...lines.map((line) => `  ${look.paint("dim", "│")} ${line}`)];
}

export function showGroups(look: Look, { groups = [] }: Judgement): string[] {
  const rows = groups.map(({ name, verdict, score, maxScore, isPartial }) => [
    `  ${inertName(name)}`,
    paintVerdict(look, isPartial ? "partial" : verdict),
    `${formatScore(score)}/${formatScore(maxScore)}`,
  ]);
  return tabulate(rows, [2]);
}
