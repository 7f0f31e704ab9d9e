import type { Audit, Change } from "../../model/documents.ts";
import { formatSize } from "../../model/units.ts";
import { paragraphs, showPath } from "./build-view.ts";
import { showText } from "./explain.ts";
import { type Look, mark } from "./look.ts";
import { inertName, plural, tabulate } from "./text.ts";

const CHANGES_SHOWN = 3;
const SURVIVORS_SHOWN = 8;
const TESTS_SHOWN = 5;

export function showAudit(look: Look, audit: Audit, whole: boolean, hasFaults: boolean): string[] {
  const { path, tests, mutants, holes, possiblyEquivalent, notReached } = audit;
  const facts = `${plural(mutants, "mutant")}, ${plural(tests, "test")}`;
  return paragraphs([
    [`${look.paint("bold", inertName(path))}  ${look.paint("dim", facts)}`],
    listSurvivors(look, "Possibly equivalent", possiblyEquivalent, whole ? Infinity : SURVIVORS_SHOWN),
    whole ? listSurvivors(look, "Not reached", notReached, Infinity) : [],
    ...groupByInput(holes).map((group) => showHoles(look, group, whole ? Infinity : CHANGES_SHOWN)),
    tally(look, audit),
    showReach(look, audit),
    conclude(look, audit, hasFaults),
  ]);
}

function groupByInput(holes: Audit["holes"]): Audit["holes"][] {
  return [...new Set(holes.map(({ input }) => input))].map((input) => holes.filter((hole) => hole.input === input));
}

function showHoles(look: Look, changes: Audit["holes"], most: number): string[] {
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
    ...showText(look, "input", changes[0]?.excerpt ?? ""),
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

function tally(look: Look, { killed, looped, holes, possiblyEquivalent, notReached, probes }: Audit): string[] {
  const inputs = groupByInput(holes).length;
  const rows: [number, string, string][] = [
    [killed, "killed by the tests", looped > 0 ? `${looped} of them by the time limit` : ""],
    [holes.length, holes.length === 1 ? "hole" : "holes", inputs > 0 ? `exposed by ${plural(inputs, "input")}` : ""],
    [possiblyEquivalent.length, "possibly equivalent", `right on up to ${plural(probes, "more input")}`],
    [notReached.length, "not reached", "the time ran out"],
  ];
  const shown = rows.filter(([count], place) => count > 0 || place < 2);
  return tabulate(
    shown.map(([count, label, note]) => [`  ${count}`, label, look.paint("dim", note)]),
    [0],
  );
}

function showReach(look: Look, { reached: { inputs, largestBytes, branches, answers } }: Audit): string[] {
  if (inputs === 0) return [];
  const largest = largestBytes < 10_000 ? plural(largestBytes, "byte") : formatSize(Math.round(largestBytes / 1024));
  const rows = [
    ["tried", `${plural(inputs, "input")} of up to ${largest}`],
    ...(branches ? [["branches", `${branches} of the compiled reference`]] : []),
    ["answers", answers.map(({ kind, inputs }) => `${inertName(kind)} (${inputs})`).join(", ")],
  ];
  return tabulate(rows.map(([label, text = ""]) => [look.paint("dim", `  ${label}`), text]));
}

function conclude(look: Look, { holes, notReached, added, report }: Audit, hasFaults: boolean): string[] {
  const good = mark(look, true);
  const hasAdded = added !== undefined && added.length > 0;
  const hidden = (added?.length ?? 0) - TESTS_SHOWN;
  const rest = hidden > 0 ? [look.paint("dim", `    and ${hidden} more; problem.yaml says why each is there`)] : [];
  const verdict =
    holes.length === 0
      ? hasFaults
        ? []
        : [`${good} no hole found${notReached.length > 0 ? " so far" : ""}`]
      : added
        ? []
        : [`${mark(look, false)} the tests have holes; "ojpack audit --fix" closes them`];
  return [
    ...verdict,
    ...(hasAdded
      ? [
          `${good} added ${plural(added.length, "test")}:`,
          ...added.slice(0, TESTS_SHOWN).map((name) => `    ${inertName(name)}`),
          ...rest,
        ]
      : []),
    ...(report ? [`${good} wrote ${showPath(report)}`] : []),
  ];
}
