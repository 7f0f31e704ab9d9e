import type { Contest } from "../model/contest.ts";
import { type Diagnostic, warning } from "../model/diagnostic.ts";
import type { Problem, StatementFile } from "../model/problem.ts";
import { pageSources } from "../pages/statement/sources.ts";

export type BookletKind = Pick<StatementFile, "kind" | "language">;

/** One booklet for each language that any problem has a statement in, and likewise for the editorials. */
export function bookletsOf(problems: Problem[]): (BookletKind & { stem: string })[] {
  const files = problems.flatMap(pageSources);
  return (["statement", "editorial"] as const).flatMap((kind) => {
    const languages = new Set(files.filter((file) => file.kind === kind).map(({ language }) => language));
    // A file in no stated language serves every booklet.
    if (languages.size > 1) languages.delete("");
    const name = kind === "editorial" ? "booklet-editorial" : "booklet";
    return [...languages].map((language) => ({ kind, language, stem: language ? `${name}.${language}` : name }));
  });
}

/** The problem's file in the booklet's language. Failing that, in the contest's own language, in English, or in any. */
export function chooseFile(
  contest: Contest,
  problem: Problem,
  { kind, language }: BookletKind,
): StatementFile | undefined {
  const files = pageSources(problem).filter((file) => file.kind === kind);
  const wanted = [language, language.replace(/[-_].*/, ""), "", ...Object.keys(contest.names), "en"];
  return wanted.flatMap((code) => files.filter((file) => file.language === code))[0] ?? files[0];
}

export function describeGap(
  folder: string,
  { kind, language }: BookletKind,
  chosen: StatementFile | undefined,
): Diagnostic[] {
  if (chosen && [language, ""].includes(chosen.language)) return [];
  const message = chosen
    ? `has no ${kind} in ${language}, so that booklet shows ${chosen.path}`
    : `has no ${kind}, so the ${language ? `${language} ` : ""}booklet of ${kind}s leaves it out`;
  return [warning("booklet-language", message, { file: folder })];
}
