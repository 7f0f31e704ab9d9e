import type { ShownVerdict } from "../../model/judgement.ts";
import type { KeptProblem, ShownMark } from "../../model/report.ts";
import { type HtmlContent, html, type Markup } from "../html.ts";

/** Users' text is escaped, so it can neither open nor close a section. */
const SECTION =
  /<section id="[^"]*" data-folder="([^"]*)"(?: data-verdict="(\w+)" data-score="([^"]*)" data-most="([^"]*)")?( data-secrets)?><h2>.*?<\/h2>(.*?)<\/section>/gs;

/** One problem's part of a page, in the form that `readProblems` reads back. */
export function problemSection(
  { id, folder, mark, showsSecrets }: { id: string; folder: string; mark?: ShownMark; showsSecrets?: boolean },
  title: string,
  content: HtmlContent,
): Markup {
  const marked = mark && html` data-verdict="${mark.verdict}" data-score="${mark.score}" data-most="${mark.maxScore}"`;
  return html`<section id="${id}" data-folder="${encodeURIComponent(folder)}"${marked}${showsSecrets && " data-secrets"}><h2>${title}</h2>${content}</section>\n`;
}

/** What an earlier page of ours showed, by the problem's folder. */
export function readProblems(page: string): Map<string, KeptProblem> {
  const sections = [...page.matchAll(SECTION)].map(([, folder = "", verdict, score, most, secrets, markup]) => {
    const mark = { verdict: verdict as ShownVerdict, score: Number(score), maxScore: Number(most) || undefined };
    const kept = { mark: verdict ? mark : undefined, markup, showsSecrets: secrets !== undefined };
    return [decodeURIComponent(folder), kept] as const;
  });
  return new Map(sections);
}
