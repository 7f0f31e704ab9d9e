import { join } from "shlex";
import type { Counterexample, StressResult } from "../../model/documents.ts";
import { formatSize } from "../../model/units.ts";
import { paragraphs } from "./build-view.ts";
import { showEvidence } from "./explain.ts";
import { type Look, mark, paintVerdict } from "./look.ts";
import { inert, inertName, plural, tabulate } from "./text.ts";

interface StressCall {
  file: string;
  /** The command that finds the same again. */
  replay: string[];
  save?: boolean;
}

export function showStress(look: Look, result: StressResult, { file, replay, save }: StressCall): string[] {
  const { runs, elapsedMs, against, counterexample, saved } = result;
  if (elapsedMs === undefined) return [];
  const tried = `${plural(runs, "input")} in ${(elapsedMs / 1000).toFixed(1)} s${against ? `, against ${against}` : ""}`;
  if (!counterexample) {
    const title = `${mark(look, true)} ${look.paint("bold", inertName(file))}: no failing input found`;
    return [title, ...facts(look, { tried, replay: join(replay) })];
  }
  const { path, verdict, message, confirmedBy } = counterexample;
  const title = `${mark(look, false)} ${look.paint("bold", inertName(path))}: ${paintVerdict(look, verdict)}`;
  return paragraphs([
    [`${title}${message ? `: ${inert(message)}` : ""}`, ...showEvidence(look, counterexample)],
    facts(look, {
      found: describeOrigin(counterexample),
      note: verdict === "TLE" ? "it is only too slow: no wrong answer or crash was found" : undefined,
      expected: confirmedBy.length > 0 && verdict === "WA" ? `by ${confirmedBy.join(" and ")}` : undefined,
      tried,
      replay: join(replay),
      saved: save ? (saved ? `as the test ${saved}` : "no test was added") : undefined,
    }),
  ]);
}

function describeOrigin({ origin, input, foundBytes, cutShort }: Counterexample): string {
  const size = (bytes: number): string => (bytes < 1024 ? plural(bytes, "byte") : formatSize(bytes / 1024));
  const bytes = Buffer.byteLength(input);
  const shrunk = bytes < foundBytes ? `, shrunk from ${size(foundBytes)} to ${size(bytes)}` : "";
  return `in ${origin}${shrunk}${cutShort ? "; more --time may shrink it further" : ""}`;
}

function facts(look: Look, given: Record<string, string | undefined>): string[] {
  return tabulate(
    Object.entries(given).flatMap(([label, text]) =>
      text ? [[`  ${look.paint("dim", label)}`, inertName(text)]] : [],
    ),
  );
}
