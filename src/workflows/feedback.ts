import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Ranking } from "../model/contest.ts";
import { DiagnosticList, type StageResult } from "../model/diagnostic.ts";
import type { JudgeOptions } from "../model/options.ts";
import { readProblems } from "../pages/feedback/kept.ts";
import { renderFeedback } from "../pages/feedback/render.ts";
import { seal } from "../pages/seal.ts";
import { feedbackFor, type MarkedProblems, withOtherProblems } from "./feedback-content.ts";
import { PageFolder } from "./out-folder.ts";
import { describeLateFailure } from "./write-file.ts";

/**
 * Writes a page for each row of the ranking, and gives their paths. With `earlier`, the rows of the ranking before this
 * call, only single files were judged, and each page keeps its other problems.
 */
export type WriteFeedback = (
  marking: MarkedProblems & { ranking?: Ranking },
  earlier?: Ranking,
) => StageResult<string[]>;

/** Pages are copied to Windows and macOS too, so their rules for names hold. */
const UNSAFE = /[\p{C}/\\:*?"<>|]|^[-. ]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu;
/** In characters, of up to 4 bytes each. A file's name may have 255 bytes. */
const LONGEST_NAME = 60;

/** Called before the judging, so that no time is wasted if the pages cannot be written. */
export function prepareFeedback(
  { feedback = "", feedbackSecrets = false }: Pick<JudgeOptions, "feedback" | "feedbackSecrets">,
  contestants: string[],
): WriteFeedback {
  const folder = new PageFolder(resolve(feedback), "/", "name another folder");
  const fileOf = pageNames(contestants);
  for (const name of contestants) folder.checkPage(fileOf(name));
  return (marking, earlier) => {
    const found = new DiagnosticList();
    const contentOf = feedbackFor(marking, feedbackSecrets);
    const files: string[] = [];
    const ranked = new Map(earlier?.map((row) => [row.contestant, row]));
    for (const row of marking.ranking ?? []) {
      const location = resolve(feedback, fileOf(row.contestant));
      try {
        let content = contentOf(row);
        if (earlier) {
          const shown = readProblems(existsSync(location) ? readFileSync(location, "utf8") : "");
          content = withOtherProblems(content, { shown, ranked: ranked.get(row.contestant) }, feedbackSecrets);
        }
        files.push(folder.writePage(fileOf(row.contestant), seal(renderFeedback(content))));
      } catch (cause) {
        found.add([describeLateFailure(cause, location)]);
      }
    }
    return found.result(files);
  };
}

/** A name that had to change, or that differs from another only in letter case, gets its hash to stay distinct. */
export function pageNames(contestants: string[]): (contestant: string) => string {
  const fold = (name: string): string => name.normalize().toLowerCase();
  const counts = new Map<string, number>();
  for (const name of new Set(contestants)) counts.set(fold(name), (counts.get(fold(name)) ?? 0) + 1);
  return (name) => {
    // "~" is kept for the hash, so that no contestant can be named like another's page.
    const safe = [...name.replace(UNSAFE, "_").replaceAll("~", "_")].slice(0, LONGEST_NAME).join("");
    const isPlain = name !== "" && safe === name && (counts.get(fold(name)) ?? 1) === 1;
    return isPlain ? `${name}.html` : `${safe}~${hash("sha256", name, "hex").slice(0, 8)}.html`;
  };
}
