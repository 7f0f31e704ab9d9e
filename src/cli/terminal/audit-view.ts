import type { Audited, Change } from "../../workflows/audit/audit.ts";
import { paragraphs, showPath } from "./build-view.ts";
import { showText } from "./explain.ts";
import { type Look, mark } from "./look.ts";
import { inertName, plural, tabulate } from "./text.ts";

const CHANGES_SHOWN = 3;
const SURVIVORS_SHOWN = 8;

export function showAudit(look: Look, audited: Audited, whole: boolean): string[] {
  const { path, tests, mutants, exposures, possiblyEquivalent, notReached } = audited;
  const facts = `${plural(mutants, "mutant")}, ${plural(tests, "test")}`;
  return paragraphs([
    [`${look.paint("bold", inertName(path))}  ${look.paint("dim", facts)}`],
    listSurvivors(look, "Possibly equivalent", possiblyEquivalent, whole ? Infinity : SURVIVORS_SHOWN),
    whole ? listSurvivors(look, "Not reached", notReached, Infinity) : [],
    ...exposures.map((exposure) => showExposure(look, exposure, whole ? Infinity : CHANGES_SHOWN)),
    tally(look, audited),
    conclude(look, audited),
  ]);
}

function showExposure(look: Look, { excerpt, changes }: Audited["exposures"][number], most: number): string[] {
  const count = changes.length;
  const title = `${plural(count, "wrong solution passes", "wrong solutions pass")} every test, but not this input`;
  const shown = changes
    .slice(0, most)
    .flatMap(({ line, kind, before, after }) => [
      `  ${look.paint("dim", `line ${line}, ${kind}`)}`,
      `  ${look.paint("red", `- ${inertName(before)}`)}`,
      `  ${look.paint("green", `+ ${inertName(after)}`)}`,
    ]);
  return [
    `${mark(look, false)} ${look.paint("bold", title)}`,
    ...showText(look, "input", excerpt),
    ...shown,
    ...more(look, count - most),
  ];
}

function listSurvivors(look: Look, title: string, changes: Change[], most: number): string[] {
  if (changes.length === 0) return [];
  const rows = changes.slice(0, most).map(({ line, kind, before, after }) => {
    const text = kind === "dropped statement" ? `${before}  ->  ${after}` : after;
    return [look.paint("dim", `  line ${line}`), look.paint("dim", kind), inertName(text)];
  });
  return [look.paint("bold", title), ...tabulate(rows), ...more(look, changes.length - most)];
}

function more(look: Look, count: number): string[] {
  return count > 0 ? [look.paint("dim", `  and ${count} more (--survivors lists all)`)] : [];
}

function tally(look: Look, { killed, looped, exposures, possiblyEquivalent, notReached, probes }: Audited): string[] {
  const holes = exposures.reduce((sum, { changes }) => sum + changes.length, 0);
  const rows: [number, string, string][] = [
    [killed, "killed by the tests", looped > 0 ? `${looped} of them by the time limit` : ""],
    [holes, holes === 1 ? "hole" : "holes", holes > 0 ? `exposed by ${plural(exposures.length, "input")}` : ""],
    [possiblyEquivalent.length, "possibly equivalent", `right on up to ${plural(probes, "more input")}`],
    [notReached.length, "not reached", "the time ran out"],
  ];
  const shown = rows.filter(([count], place) => count > 0 || place < 2);
  return tabulate(
    shown.map(([count, label, note]) => [`  ${count}`, label, look.paint("dim", note)]),
    [0],
  );
}

function conclude(look: Look, { exposures, notReached, added, report }: Audited): string[] {
  const good = mark(look, true);
  const hasAdded = added !== undefined && added.length > 0;
  const verdict =
    exposures.length === 0
      ? [`${good} no hole found${notReached.length > 0 ? " so far" : ""}`]
      : added
        ? []
        : [`${mark(look, false)} the tests have holes; "ojpack audit --fix" closes them`];
  return [
    ...verdict,
    ...(hasAdded
      ? [`${good} added ${plural(added.length, "test")}:`, ...added.map((name) => `    ${inertName(name)}`)]
      : []),
    ...(report ? [`${good} wrote ${showPath(report)}`] : []),
  ];
}
