import { join } from "shlex";
import type { Counterexample, Document, StressResult } from "../../model/documents.ts";
import type { SolutionLimits } from "../../model/judgement.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { paragraphs } from "./build-view.ts";
import { showEvidence } from "./explain.ts";
import { type Look, mark, paintVerdict } from "./look.ts";
import { inert, inertName, plural, tabulate } from "./text.ts";

interface StressCall {
  file: string;
  /** The command that repeats this search. */
  replay: string[];
  /** The command that runs the solution on the input that was found. */
  runAlone: string[];
  save?: boolean;
}

export function showStress(
  look: Look,
  result: Document<StressResult>,
  { file, replay, runAlone, save }: StressCall,
): string[] {
  const { runs, elapsedMs, against, counterexample, saved } = result;
  if (elapsedMs === undefined) return [];
  const tried = `${plural(runs, "input")} in ${(elapsedMs / 1000).toFixed(1)} s${against ? `, against ${against}` : ""}`;
  const limits = result.loose && result.limits ? describeLooseLimits(result.limits) : undefined;
  if (!counterexample) {
    const outcome = result.ok ? "no failing input found" : "the search learnt nothing";
    const title = `${mark(look, result.ok)} ${look.paint("bold", inertName(file))}: ${outcome}`;
    return [title, ...facts(look, { tried, limits, replay: join(replay) })];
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
      limits,
      replay: join(replay),
      run: join(runAlone),
      saved: save ? (saved ? `as the test ${saved}` : "no test was added") : undefined,
    }),
  ]);
}

/** Without a package, nothing else shows the limits. */
export function describeLooseLimits({ timeMs, memoryKiB }: SolutionLimits): string {
  return `${formatTime(timeMs)} and ${formatSize(memoryKiB)}; set them with --time-limit and --memory-limit`;
}

function describeOrigin({ origin, input, foundBytes, cutShort }: Counterexample): string {
  const size = (bytes: number): string => (bytes < 1024 ? plural(bytes, "byte") : formatSize(bytes / 1024));
  const bytes = Buffer.byteLength(input);
  const shrunk = bytes < foundBytes ? `, shrunk from ${size(foundBytes)} to ${size(bytes)}` : "";
  return `in ${origin}${shrunk}${cutShort ? "; more --time may find a smaller input" : ""}`;
}

function facts(look: Look, given: Record<string, string | undefined>): string[] {
  return tabulate(
    Object.entries(given).flatMap(([label, text]) =>
      text ? [[`  ${look.paint("dim", label)}`, inertName(text)]] : [],
    ),
  );
}
