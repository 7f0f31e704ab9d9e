import type { ExportBundle, ExportServices, OutputFile, PackedProblem } from "../../model/packed.ts";
import { titleIn, warnNoStatement, warnOfLosses, withOneCheckerSetting } from "../writing/demands.ts";
import { under } from "../writing/scripts.ts";
import { termsByFiles } from "../writing/terms.ts";
import { numbered } from "./element.ts";
import { polygonLanguage } from "./texts.ts";
import { PolygonPrograms } from "./write-programs.ts";
import { layOutTests, testElements } from "./write-tests.ts";
import { tag } from "./write-xml.ts";

const [INPUTS, ANSWERS] = ["tests/%02d", "tests/%02d.a"];

/** A full package: every test and answer is stored, so that no generator has to run. */
export async function writePolygon(given: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  const problem = withOneCheckerSetting(given, "Polygon", services);
  const { limits, io, shortName } = problem;
  const { cases, groups } = layOutTests(problem);
  const { terms, answers } = termsByFiles(problem, cases);
  const programs = new PolygonPrograms(problem, services);
  const assets = [
    ...(await programs.jury(terms)),
    tag("validators", {}, programs.validators()),
    tag("solutions", {}, programs.solutions()),
  ];
  const statements = await statementFiles(problem, services);
  const attachments = under("files/attachments", problem.attachments);
  const testset = tag("testset", { name: "tests" }, [
    tag("time-limit", {}, limits.timeMs),
    tag("memory-limit", {}, limits.memoryKiB * 1024),
    tag("test-count", {}, cases.length),
    tag("input-path-pattern", {}, INPUTS),
    tag("answer-path-pattern", {}, ANSWERS),
    tag("tests", {}, testElements(cases)),
    ...(groups.length > 0 ? [tag("groups", {}, groups)] : []),
  ]);
  const judging = {
    "input-file": io.input ?? "",
    "output-file": io.output ?? "",
    "run-count": problem.passes ?? 1,
    "treat-points-from-checker-as-percent": problem.credit && programs.isPercent ? "true" : undefined,
  };
  const codes = [...Object.keys(problem.names), ...problem.statements.map(({ language }) => language)].filter(Boolean);
  const titles = new Map(
    (codes.length > 0 ? codes : ["en"]).map((code) => [polygonLanguage(code), titleIn(problem, code)]),
  );
  const xml = tag("problem", { revision: 1, "short-name": shortName }, [
    tag(
      "names",
      {},
      [...titles].map(([language, value]) => tag("name", { language, value })),
    ),
    tag(
      "statements",
      {},
      statements.map(({ element }) => element),
    ),
    tag("judging", judging, [testset]),
    tag("files", {}, [
      tag("resources", {}, programs.resources),
      tag(
        "attachments",
        {},
        attachments.map(({ path }) => tag("file", { path })),
      ),
    ]),
    tag("assets", {}, assets),
  ]);
  const files = [
    { path: "problem.xml", content: `<?xml version="1.0" encoding="utf-8" standalone="no"?>\n${xml}\n` },
    ...statements,
    ...attachments,
    ...[...programs.files].map(([path, content]) => ({ path, content })),
    ...cases.flatMap(({ test }, index) => [
      { path: numbered(INPUTS, index + 1), content: test.input },
      { path: numbered(ANSWERS, index + 1), content: answers[index] ?? test.answer },
    ]),
  ];
  return { name: `${shortName}.zip`, shape: "zip", files, steps: [] };
}

/** For each language, a page and a PDF. */
async function statementFiles(
  { statements }: PackedProblem,
  services: ExportServices,
): Promise<(OutputFile & { element: string })[]> {
  const files = new Map<string, OutputFile & { element: string }>();
  for (const statement of statements.filter(({ kind }) => kind === "statement")) {
    const language = polygonLanguage(statement.language);
    const add = (ending: string, type: string, content: OutputFile["content"] | undefined): void => {
      const path = `statements/.${ending}/${language}/problem.${ending}`;
      if (content) files.set(path, { path, content, element: tag("statement", { language, path, type }) });
    };
    warnOfLosses(statement, services);
    const page = statement.rendered?.page;
    add("html", "text/html", page);
    add("pdf", "application/pdf", statement.format === "pdf" ? statement : page && (await services.print(page)));
  }
  if (files.size === 0) warnNoStatement(["markdown", "pdf"], services);
  return [...files.values()];
}
