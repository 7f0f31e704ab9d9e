import { dirname } from "node:path";
import type { ContestantNote } from "../../model/contest.ts";
import type { Submission } from "../judging/judge-files.ts";
import { isOutputFile } from "../judging/output-files.ts";
import type { FileRules } from "./choose-files.ts";
import type { Contestant } from "./contestants.ts";

/** One contestant's output files for a problem: those in its folder, or else those in no problem's folder. */
export function chooseOutputs(
  contestant: Contestant,
  problem: string,
  { problems, isStrict }: FileRules,
): { files: Submission[]; note?: ContestantNote } {
  const all = contestant.files.filter(isOutputFile);
  const homeOf = (parts: string[]): string | undefined =>
    parts
      .slice(0, -1)
      .map((folder) => problems.whole(folder))
      .findLast(Boolean);
  const placed = all.filter(({ parts }) => homeOf(parts) === problem);
  const outputs = placed.length > 0 ? placed : all.filter(({ parts }) => homeOf(parts) === undefined);
  const note = (kind: ContestantNote["kind"], text: string): ContestantNote => ({
    kind,
    problem,
    message: `${problem}: ${text}`,
  });
  const [first] = outputs.toSorted((a, b) => a.parts.length - b.parts.length);
  if (!first) return { files: [], note: note("no-file", "no output file") };
  if (placed.length === 0 && isStrict) {
    return { files: [], note: note("near-miss", `${first.parts.join("/")} does not count: it must be in ${problem}/`) };
  }
  const files = [{ path: dirname(first.path), location: dirname(first.location), outputs }];
  return {
    files,
    note: placed.length > 0 ? undefined : note("near-miss-taken", `took outputs from outside ${problem}/`),
  };
}
