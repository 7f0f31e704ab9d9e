import { readFileSync } from "node:fs";
import { extname } from "node:path";
import {
  type ExportBundle,
  type ExportServices,
  type PackedProblem,
  type PackedStatement,
  type PackedTest,
  Unsupported,
} from "../../model/packed.ts";
import {
  chooseStatement,
  memoryMegabytes,
  refuseCredit,
  requireStandardStreams,
  titleIn,
  withOneCheckerSetting,
} from "../writing/demands.ts";
import { isOneUnit, selfContained } from "../writing/inline.ts";
import { ordinal } from "../writing/naming.ts";
import { type OneFileJudge, oneFileJury } from "../writing/one-file.ts";
import { shownSamples } from "../writing/samples.ts";
import { isWhole, scoringAndRest, totalPoints, worths } from "../writing/subtasks.ts";
import { element, escapeText, fileElement } from "./xml.ts";

const HUSTOJ: OneFileJudge = { name: "HUSTOJ", standards: ["c++14", "c++17", "c++20"], hasPython: true };
/** HUSTOJ adds marks up in a float, which is exact up to this number. */
const MAX_MARKS = 2 ** 24;
const LANGUAGES: Record<string, string> = { c: "C", cpp: "C++", python: "Python", pascal: "Pascal", csharp: "C#" };

/** One FPS document, as HUSTOJ imports it. */
export async function writeFps(given: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  requireStandardStreams(given, "an FPS file");
  const problem = withOneCheckerSetting(given, "HUSTOJ", services);
  const { limits, interactor, subtasks, usesJudgeComparison } = problem;
  checkInteractorFits(problem);
  const cases = nameCases(problem);
  const { source, standard } = await oneFileJury(
    problem,
    HUSTOJ,
    { judge: interactor ? "hustojInteractor" : "hustoj", counting: problem.credit ? "all" : "verdict" },
    services,
  );
  const role = interactor ? "interactor" : "spj";
  const statement = chooseStatement(problem, "zh", ["markdown"], services);
  const samples = shownSamples(problem);
  // HUSTOJ makes the sample a test worth ten marks, so a scored problem shows it in its text instead.
  const sample = subtasks.length === 0 ? samples.shift() : undefined;
  const more = samples.map(
    ({ input, answer }) => `<pre>\n${escapeText(input)}</pre>\n<pre>\n${escapeText(answer)}</pre>\n`,
  );
  const { html, images } = embedPictures(statement, services);
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>\n<fps version="1.6" url="https://github.com/zhblue/freeproblemset/">\n',
    '<generator name="ojpack"/>\n<item>\n',
    element("title", titleIn(problem, statement?.language), "the title"),
    element("time_limit", String(limits.timeMs / 1000), "", ' unit="s"'),
    element("memory_limit", String(memoryMegabytes(problem)), "", ' unit="mb"'),
    element("description", html + more.join("<hr>\n"), "the statement or a sample"),
    ...images,
    "<input/>\n<output/>\n",
    element("sample_input", sample?.input ?? "", "the sample"),
    element("sample_output", sample?.answer ?? "", "the sample's answer"),
  ];
  const tail = [
    "<hint/>\n<source/>\n",
    ...solutionElement(problem),
    usesJudgeComparison ? "" : element(role, source, `the ${interactor ? role : "checker"}`, ' language="C++"'),
    "</item>\n</fps>\n",
  ];
  async function* content(): AsyncIterable<string> {
    yield* head;
    for (const { name, test } of cases) {
      yield* fileElement("test_input", test.input.location, test.name, ` name="${name}"`);
      yield* fileElement("test_output", test.answer.location, `the answer of ${test.name}`, ` name="${name}"`);
    }
    yield* tail;
  }
  const name = `${problem.shortName}.xml`;
  // HUSTOJ reads a judge.conf among a problem's data. By default, the time limit covers all tests together.
  const settings = `OJ_TIME_LIMIT_TO_TOTAL=0\\nOJ_USE_MAX_TIME=1\\nOJ_OI_MODE=${subtasks.length > 0 ? 1 : 0}\\n`;
  const compile = usesJudgeComparison ? "" : ` && g++ -std=${standard} -O2 -o ${role} ${role}.cc`;
  const steps = [
    `An FPS file brings no settings, and HUSTOJ compiles nothing on import. In the problem's data folder, run: printf '${settings}' > judge.conf${compile}`,
    "Then rejudge the problem: the import has already submitted its solution, if it has one.",
    "HUSTOJ adds OJ_JAVA_TIME_BONUS and OJ_JAVA_MEMORY_BONUS to the limits of Java, Python and most other languages. For equal limits, set both to 0 in its etc/judge.conf.",
  ];
  return { name, shape: "file", files: [{ path: name, content }], steps };
}

function checkInteractorFits({ interactor, tests }: PackedProblem): void {
  if (!interactor) return;
  const refuse = (cause: string): Unsupported => new Unsupported("export-checker", cause, { file: interactor.path });
  const answered = tests.find(({ answer }) => answer.size > 0);
  if (answered) throw refuse(`HUSTOJ gives an interactor no answer file, and ${answered.name} has an answer`);
}

/** To HUSTOJ, tests whose names agree up to the first dot pass or fail together, and [N] is a test's marks. */
function nameCases(problem: PackedProblem): { name: string; test: PackedTest }[] {
  const { tests, subtasks, credit } = problem;
  if (subtasks.length === 0) return tests.map((test, index) => ({ name: `test${ordinal(index, tests.length)}`, test }));
  if (credit && subtasks.some(({ points, aggregation }) => points > 0 && aggregation !== "all")) {
    throw refuseCredit(problem, "HUSTOJ cannot count it");
  }
  const bundles = scoringAndRest(subtasks, "HUSTOJ").flatMap((subtask) =>
    subtask.aggregation === "sum"
      ? worths(subtask).map((points, index) => ({ points, tests: subtask.tests.slice(index, index + 1) }))
      : subtask,
  );
  const marks = wholeMarks(
    bundles.map(({ points }) => points),
    totalPoints(problem),
  );
  return bundles.flatMap((bundle, index) =>
    bundle.tests.map((test, place) => ({
      name: `s${ordinal(index, bundles.length)}.${ordinal(place, bundle.tests.length)}[${place === 0 ? marks[index] : 0}]`,
      test,
    })),
  );
}

/**
 * Marks are whole numbers. HUSTOJ divides them by their sum if it is over 100, so such marks can be multiplied until
 * they are whole.
 */
function wholeMarks(points: number[], total: number): number[] {
  const mostScale = total > 100 - 1e-9 ? MAX_MARKS / total : 1;
  for (let scale = 1; scale <= mostScale; scale++) {
    if (points.every((worth) => isWhole(worth * scale))) return points.map((worth) => Math.round(worth * scale));
  }
  const advice = 'give the groups or their tests other "points", or pass --pass-fail';
  throw new Unsupported(
    "export-scoring",
    `a test is worth a fraction of a point, and HUSTOJ takes whole numbers; ${advice}`,
  );
}

/** HUSTOJ replaces each `src` everywhere in the text, so the names must not look like ordinary words. */
function embedPictures(
  statement: PackedStatement | undefined,
  services: ExportServices,
): { html: string; images: string[] } {
  let html = statement?.rendered?.body ?? "";
  const images = (statement?.assets ?? []).flatMap(({ path, content }, index) => {
    const ending = extname(path).toLowerCase();
    if (ending === ".webp") {
      services.warn("export-statement", `HUSTOJ takes no WebP, so ${path} is left out`, { file: statement?.path });
      return [];
    }
    const source = `ojpack-picture-${index + 1}${ending}`;
    html = html.replace(/(?<=<img src=")[^"]*/g, (address) =>
      unescapeAddress(address) === encodeURI(path) ? source : address,
    );
    const base64 = readFileSync((content as { location: string }).location, "base64");
    return `<img>${element("src", source, path)}${element("base64", base64, path)}</img>\n`;
  });
  return { html, images };
}

function unescapeAddress(address: string): string {
  return address.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)).replaceAll("&amp;", "&");
}

/** One accepted solution, which HUSTOJ submits on import. */
function solutionElement({ solutions }: PackedProblem): string[] {
  const model = solutions.find(
    (solution) =>
      solution.expectations.some(({ scope, permitted }) => !scope && permitted.join() === "AC") &&
      (isOneUnit(solution) || (solution.language in LANGUAGES && solution.files.size === 1)),
  );
  if (!model) return [];
  const source = isOneUnit(model) ? selfContained(model) : (model.files.get(model.entry) as Buffer);
  return [
    element("solution", String(source).replaceAll("\r", ""), model.path, ` language="${LANGUAGES[model.language]}"`),
  ];
}
