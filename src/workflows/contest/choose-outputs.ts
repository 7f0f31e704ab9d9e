import { dirname } from "node:path";
import type { ContestantNote } from "../../model/contest.ts";
import type { Submission } from "../judging/judge-files.ts";
import { isOutputFile } from "../judging/output-files.ts";
import type { FileRules } from "./choose-files.ts";
import type { Contestant } from "./contestants.ts";
import { stemOf } from "./names.ts";

/** One contestant's output files for a problem: those in its folder, or else those in no problem's folder. */
export function chooseOutputs(
  contestant: Contestant,
  problem: string,
  { problems, languageOf, isStrict }: FileRules,
): { files: Submission[]; note?: ContestantNote } {
  const all = contestant.files.filter(isOutputFile);
  const placed = all.filter(({ parts }) => problems.homeOf(parts) === problem);
  const outputs = placed.length > 0 ? placed : all.filter(({ parts }) => !problems.homeOf(parts));
  const note = (kind: ContestantNote["kind"], text: string): ContestantNote => ({
    kind,
    problem,
    message: `${problem}: ${text}`,
  });
  const [first] = outputs.toSorted((a, b) => a.parts.length - b.parts.length);
  if (!first) {
    const program = contestant.files.find(({ name }) => languageOf(name) && problems.whole(stemOf(name)) === problem);
    if (!program) return { files: [], note: note("no-file", "no output file") };
    const name = program.parts.join("/");
    const text = `${name} is a program, and this problem takes output files in ${problem}/`;
    return { files: [], note: { ...note("near-miss", text), files: [name] } };
  }
  if (placed.length === 0 && isStrict) {
    return { files: [], note: note("near-miss", `${first.parts.join("/")} does not count: it must be in ${problem}/`) };
  }
  const files = [{ path: dirname(first.path), location: dirname(first.location), outputs }];
  return {
    files,
    note:
      placed.length > 0
        ? undefined
        : note("near-miss-taken", `judged the output files, although they are not in ${problem}/`),
  };
}
