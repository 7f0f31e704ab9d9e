import { basename, parse } from "node:path";
import { Contestant } from "../../judge/contestant.ts";
import { mapBounded } from "../../judge/in-order.ts";
import { judgeSolution } from "../../judge/judge-solution.ts";
import { Scopes } from "../../judge/scopes.ts";
import { languageOf } from "../../languages/compiler.ts";
import { type Diagnostic, error, Refusal } from "../../model/diagnostic.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Limits, Program } from "../../model/problem.ts";
import { within } from "../build/build.ts";
import { describeJuryFault } from "../build/verify.ts";
import { locatePackages } from "../locate.ts";
import { type Outcome, type Session, type SessionOptions, withSession } from "../session.ts";
import { type Workshop, withWorkshop } from "../workshop.ts";
import { compileSubmission, openCourtroom } from "./courtroom.ts";
import { type Found, findSubmissions, resolveGiven, type Skipped } from "./submissions.ts";

export interface JudgeRequest {
  paths: string[];
  all?: boolean;
  tests?: string[];
  report?: boolean;
}

/** The submissions to one problem. */
export interface Hearing extends Outcome {
  /** The package's folder name. */
  problem: string;
  limits?: Limits;
  tests: { name: string; group: string }[];
  submissions: Judgement[];
  skipped: Skipped[];
  report?: string;
}

export interface JudgeOutcome extends Outcome {
  hearings: Hearing[];
  isCollection: boolean;
  skipped: Skipped[];
}

/** Judges files anew. In a folder of packages, each file goes to the problem that it is named after. */
export function judge(session: SessionOptions, request: JudgeRequest): Promise<JudgeOutcome> {
  const { folder, packages, isCollection } = locatePackages(session.directory);
  return withSession(session, [folder, ...resolveGiven(request.paths)], async (opened) => {
    const { files, skipped } = findSubmissions(request.paths, opened.engine.cache.scratch, session.encoding);
    const byRoot = new Map(packages.map((root) => [root, [] as Found["files"]]));
    for (const file of files) {
      const root = isCollection ? packages.find((root) => isNamedAfter(file, root)) : folder;
      if (root) byRoot.get(root)?.push(file);
      else skipped.push({ path: file.path, reason: "not named after any problem" });
    }
    const hearings = await mapBounded([...byRoot], 2, ([root, files]) => hear(opened, root, files, request));
    const diagnostics = hearings.flatMap(({ problem, diagnostics }) =>
      diagnostics.map((one) => (isCollection && !ABOUT_A_SUBMISSION.includes(one.code) ? within(problem, one) : one)),
    );
    skipped.push(...hearings.flatMap((hearing) => hearing.skipped));
    const submissions = hearings.flatMap((hearing) => hearing.submissions);
    const empty = submissions.length === 0 && !diagnostics.some(({ severity }) => severity === "error");
    if (empty) diagnostics.push(error("no-submission", `found no source file to judge in ${request.paths.join(", ")}`));
    const incomplete = empty || hearings.some((hearing) => hearing.incomplete);
    return {
      hearings,
      isCollection,
      skipped,
      diagnostics,
      incomplete,
      failed: submissions.some(({ verdict }) => verdict !== "AC"),
    };
  });
}

const NOT_JUDGED = "not-judged";
const ABOUT_A_SUBMISSION = [NOT_JUDGED, "jury-error"];

function isNamedAfter({ path }: Program, root: string): boolean {
  return parse(path).name.trim().toLowerCase() === basename(root).toLowerCase();
}

async function hear(session: Session, root: string, files: Found["files"], request: JudgeRequest): Promise<Hearing> {
  const blank = { problem: basename(root), tests: [], submissions: [], skipped: [], diagnostics: [] };
  if (files.length === 0) return blank;
  const { result, diagnostics } = await withWorkshop(session, root, (workshop) => judgeFiles(workshop, files, request));
  return { ...blank, ...result, diagnostics };
}

async function judgeFiles(workshop: Workshop, files: Found["files"], request: JudgeRequest): Promise<Partial<Hearing>> {
  const { problem, progress, engine, crowd } = workshop;
  const sources = new Set(files.filter((file) => file.alone || languageOf(file, problem.languages)));
  const skipped = files.filter((file) => !sources.has(file)).map(({ path }) => ({ path, reason: "not a source file" }));
  if (sources.size === 0) return { skipped };

  if (request.report) (await import("../report.ts")).checkReportTarget(workshop);
  // The first submissions compile while the tests are prepared.
  const opening = openCourtroom(workshop, { tests: request.tests, update: true }).then(
    (room) => room && { ...room, scopes: new Scopes(problem, room.tests) },
  );
  const judgeFile = async (file: Program): Promise<Judgement | Diagnostic | undefined> => {
    const [compiled, room] = await Promise.all([compileSubmission(workshop, file), opening]);
    if (!room) return undefined;
    const { path } = file;
    const { jury, limits, scopes } = room;
    if (compiled.kind === "rejected") {
      const score = problem.scoring.kind === "pass-fail" ? undefined : 0;
      return { path, language: compiled.language, verdict: "CE", score, message: compiled.message, limits, tests: [] };
    }
    if (compiled.kind !== "ready") return error(NOT_JUDGED, `was not judged: ${compiled.message}`, { file: path });
    const contestant = new Contestant(jury, compiled.executable, { limits, anew: true });
    progress.note(path);
    return judgeSolution(jury, path, contestant, scopes, { all: request.all, width: () => crowd.share });
  };
  progress.expect("submissions", sources.size);
  const results = await mapBounded([...sources], 2 * engine.sandbox.jobs + 1, (file) =>
    crowd
      .join(() => judgeFile(file))
      .catch(async (cause) => {
        await opening;
        return describeMishap(file, cause);
      })
      .finally(() => progress.advance("submissions")),
  );
  const room = await opening;
  if (!room) return { skipped };
  const submissions = results.filter((result) => result !== undefined && "verdict" in result);
  const unjudged = results.filter((result) => result !== undefined && "code" in result);
  const laterFaults = submissions.flatMap((one) =>
    one.verdict === "JE" ? [] : (describeJuryFault(one)?.diagnostic ?? []),
  );
  workshop.diagnostics.push(...unjudged, ...laterFaults);
  const { limits, tests } = room;
  const report = request.report
    ? (await import("../report.ts")).writeReport(workshop, tests, {
        command: "judge",
        limits,
        judgements: submissions,
        bounds: [],
      })
    : undefined;
  const names = tests.map(({ name, group }) => ({ name, group }));
  return { limits, tests: names, submissions, skipped, report, incomplete: unjudged.length > 0 };
}

/** A file that cannot be read or started must not stop the class. A machine that cannot confine stops everyone. */
function describeMishap({ path }: Program, cause: unknown): Diagnostic {
  const isMishap =
    cause instanceof Refusal
      ? cause.diagnostic.code !== "sandbox-unavailable"
      : cause instanceof Error && "errno" in cause;
  if (!isMishap) throw cause;
  return error(NOT_JUDGED, `was not judged: ${(cause as Error).message}`, { file: path });
}
