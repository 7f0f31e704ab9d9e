import type { ContestantNote } from "../../model/contest.ts";
import { formatExactSize } from "../../model/exact-size.ts";
import { type Evidence, type ShownVerdict, shownVerdict } from "../../model/judgement.ts";
import type { Feedback, ProblemFeedback, ShownMark, TestFeedback } from "../../model/report.ts";
import { formatScore, formatSize, formatTime } from "../../model/units.ts";
import { facts, type HtmlContent, html, Markup, page, policyHash, table } from "../html.ts";
import resultsCss from "../results.css?raw";
import { displayed, pane } from "../text.ts";
import theme from "../theme.css?raw";
import feedbackCss from "./feedback.css?raw";
import { problemSection } from "./kept.ts";
import { CHINESE, ENGLISH, type FeedbackWords } from "./words.ts";

type JudgedFile = NonNullable<ProblemFeedback["result"]>;

/** One contestant's page. It has no script and no hidden data: all that it holds is shown. */
export function renderFeedback({ language, title, contestant, total, notes, problems }: Feedback): string {
  const words = language === "zh" ? CHINESE : ENGLISH;
  const css = theme + resultsCss + feedbackCss;
  const overview = problems.map((problem, index) => {
    const mark = markOf(problem);
    return html`<tr><th scope="row"><a href="#problem-${index}">${titleOf(problem)}</a></th>
<td>${mark ? verdictBadge(mark.verdict, words) : words.notJudged}</td><td>${outOf(mark)}</td></tr>\n`;
  });
  // For an absent contestant, the one note is enough.
  const detailed = (problem: ProblemFeedback): boolean =>
    Boolean(problem.result ?? problem.kept) || problem.notes.length > 0;
  return page({
    language,
    title: `${contestant} · ${title}`,
    allowed: `style-src ${policyHash(css)}`,
    css,
    body: html`<main>
<header><p class="hint">${displayed(title)}</p><h1>${displayed(contestant)}</h1>${facts([[words.total, formatScore(total)]])}</header>
${notes.map((note) => renderNote(note, words))}
${problems.length > 1 && table([words.problem, words.result, words.score], overview)}
${problems.map((problem, index) => detailed(problem) && renderProblem(problem, index, words))}
</main>`,
  });
}

function renderProblem(problem: ProblemFeedback, index: number, words: FeedbackWords): Markup {
  const { folder, result, kept } = problem;
  const { showsSecrets } = result ?? kept ?? {};
  const content = kept?.markup ? new Markup(kept.markup) : renderDetails(problem, words);
  return problemSection(
    { id: `problem-${index}`, folder, mark: markOf(problem), showsSecrets },
    titleOf(problem),
    content,
  );
}

function renderDetails({ result, kept, notes }: ProblemFeedback, words: FeedbackWords): Markup {
  const keptMark = kept?.mark && [facts([[words.score, outOf(kept.mark)]]), html`<p>${words.notes.kept}</p>`];
  const figures =
    result &&
    facts([
      [words.score, outOf(result)],
      [words.file, displayed(result.file)],
      [words.timeLimit, formatTime(result.limits.timeMs)],
      [words.memoryLimit, formatExactSize(result.limits.memoryKiB)],
    ]);
  return html`${figures}${keptMark}
${notes.map((note) => renderNote(note, words))}
${result && [explain(result, words), result.tests.some(({ run }) => run) && testTable(result, words)]}`;
}

function renderNote({ kind, files = [], message }: ContestantNote, words: FeedbackWords): Markup {
  // Only the message says which name was wanted, or what went wrong.
  const hasDetail = kind === "near-miss" || kind === "unreadable" || kind === "not-judged";
  return html`<div class="finding warning"><p>${words.notes[kind]}${files.map((file) => html` <code>${displayed(file)}</code>`)}</p>
${hasDetail && html`<p class="hint" lang="en">${displayed(message)}</p>`}</div>\n`;
}

function explain({ verdict, tests, compilerError }: JudgedFile, words: FeedbackWords): Markup {
  const failure = tests.find(({ run }) => run && run.verdict !== "AC");
  if (!failure?.run) {
    return html`<div class="finding ${verdict}"><b>${words.verdicts[verdict]}</b><p>${words.meanings[verdict]}</p>
${compilerError && pane(words.compiler, compilerError)}</div>`;
  }
  const { run, cause } = failure;
  const shown = shownVerdict(run);
  return html`<div class="finding ${shown}"><b>${words.firstFailure}${nameOf(failure, words)} · ${shown === "partial" ? words.partlyRight : words.verdicts[shown]}</b>
${shown !== "partial" && cause !== "waiting" && html`<p>${words.meanings[shown]}</p>`}${cause && html`<p>${words.causes[cause]}</p>`}
${run.message && pane(words.message, run.message)}
${run.evidence ? evidencePanes(run.evidence, words) : !failure.isSample && html`<p class="hint">${words.secret}</p>`}</div>`;
}

function evidencePanes(evidence: Evidence, words: FeedbackWords): Markup {
  const { input, expected, actual, stderr, dialogue, rejected } = evidence;
  const outputs = dialogue
    ? pane(words.dialogue, dialogue)
    : [pane(words.expected, expected, rejected?.expected), pane(words.actual, actual, rejected?.actual)];
  return html`<div class="panes">${input && pane(words.input, input)}${outputs}</div>${stderr && pane(words.stderr, stderr)}`;
}

/** Where a problem has several subtasks, or one that is scored as a whole, each heads its own tests. */
function testTable({ tests, groups = [], numberedGroups }: JudgedFile, words: FeedbackWords): Markup {
  const scoring = groups.filter(({ maxScore }) => maxScore > 0);
  const hasPoints = tests.some(({ points }) => points);
  const subtasks = scoring.length > 1 || !hasPoints ? scoring : [];
  const scored = hasPoints || subtasks.length > 0;
  const row = (test: TestFeedback): Markup => {
    const { run, points } = test;
    const result = run ? verdictBadge(run.verdict, words, run.fraction) : html`<small>${words.notRun}</small>`;
    return html`<tr><th scope="row">${test.isSample ? nameOf(test, words) : test.number}</th><td>${result}</td>${scored && html`<td>${points && outOf(points)}</td>`}
<td>${run && `${run.stopped ? "≥ " : ""}${formatTime(run.cpuMs)}`}</td><td>${run && formatSize(run.memoryKiB)}</td></tr>\n`;
  };
  const rows = [
    tests.filter(({ group }) => !subtasks.some(({ name }) => name === group)).map(row),
    subtasks.map((subtask) => [
      html`<tr class="subtask"><th colspan="2">${words.subtask} ${numberedGroups.indexOf(subtask.name) + 1 || displayed(subtask.name)}</th><td colspan="3">${outOf(subtask)}</td></tr>\n`,
      tests.filter(({ group }) => group === subtask.name).map(row),
    ]),
  ];
  return table([words.test, words.result, scored && words.score, words.time, words.memory], rows);
}

function verdictBadge(verdict: ShownVerdict, words: FeedbackWords, fraction = 0): Markup {
  if (verdict === "partial" || (fraction > 0 && fraction < 1))
    return html`<span class="verdict partial">${words.partlyRight}</span>`;
  return html`<span class="verdict ${verdict}" title="${verdict}">${words.verdicts[verdict]}</span>`;
}

function markOf({ result, kept }: ProblemFeedback): ShownMark | undefined {
  if (!result) return kept?.mark;
  const { verdict, score, maxScore, tests } = result;
  return { verdict: shownVerdict({ verdict, tests: tests.flatMap(({ run }) => run ?? []) }), score, maxScore };
}

function outOf(points: { score: number; maxScore?: number } | undefined): HtmlContent {
  if (!points) return 0;
  return formatScore(points.score) + (points.maxScore ? ` / ${formatScore(points.maxScore)}` : "");
}

function titleOf({ label, title }: ProblemFeedback): string {
  return displayed(label ? `${label}. ${title}` : title);
}

function nameOf({ isSample, number }: TestFeedback, words: FeedbackWords): string {
  return `${isSample ? words.sample : words.test} ${number}`;
}
