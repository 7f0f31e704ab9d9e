import { stringify } from "yaml";
import type { ExportBundle } from "../../model/packed.ts";

export interface ExportedContest {
  id: string;
  name: string;
  isScored: boolean;
  /** In order. `id` is the name of the problem's zip. */
  problems: { id: string; label: string; name: string }[];
}

/** DOMjudge requires these. The start is far in the future, so that no problem is shown by mistake. */
const SCHEDULE = { start_time: "2099-01-01T09:00:00+00:00", duration: "5:00:00" };

/** The two files that go beside the problems' zips. */
export function writeDomjudgeContest({ id, name, isScored, problems }: ExportedContest): ExportBundle {
  const contest = { id, name, ...SCHEDULE, scoreboard_type: isScored ? "score" : "pass-fail" };
  // YAML 1.1, which DOMjudge's tools read, takes the label N for false and the duration for a number.
  const text = (value: unknown): string =>
    stringify(value, { defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" });
  return {
    name: "problems.yaml",
    shape: "file",
    files: [{ path: "problems.yaml", content: text(problems) }],
    companions: [{ path: "contest.yaml", content: text(contest) }],
    steps: [
      'On the page "Import / export", import contest.yaml. Then set its start time and duration.',
      "Upload each zip into that contest. Each brings its label.",
    ],
  };
}
