import { error, hasErrors } from "../../model/diagnostic.ts";
import type { JudgeResult, Outcome } from "../../model/documents.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Marking } from "../contest/marking.ts";
import type { Engine } from "../engine.ts";
import { locate } from "../locate.ts";
import { withContest } from "../open-contest.ts";
import { NOT_JUDGED } from "./judge-files.ts";
import { judgeProblem } from "./judge-problem.ts";
import { ResultFiles } from "./result-files.ts";
import { resolveGiven } from "./submissions.ts";

/** Judges files anew. In a contest, each contestant's files go to the problems that they are named after. */
export async function judge(engine: Engine, options: JudgeOptions): Promise<Outcome & Partial<JudgeResult>> {
  const { root, isContest } = locate(options.package);
  const files = await ResultFiles.open(options);
  return engine.call(options, [root, ...resolveGiven(options.paths)], async (call) => {
    if (!isContest) return conclude(await judgeProblem(call, root, options, files), files, options);
    return withContest(call, root, async (contest) => {
      const { judgeContest } = await import("../contest/judge-contest.ts");
      return conclude(await judgeContest(call, contest, options, files), files, options);
    });
  });
}

async function conclude(marking: Marking, files: ResultFiles, options: JudgeOptions): Promise<Outcome & JudgeResult> {
  const { contest, skipped, ranking } = marking;
  const submissions = marking.problems.flatMap(({ folder, submissions }) =>
    contest ? submissions.map((one) => ({ ...one, problem: folder })) : submissions,
  );
  const problems = marking.problems.flatMap(({ folder, setup }) =>
    setup
      ? { problem: folder, limits: setup.limits, tests: setup.tests.map(({ name, group }) => ({ name, group })) }
      : [],
  );
  // One contestant's empty folder is a valid result. An empty class means that the wrong folder was given.
  const isEmpty = submissions.length === 0 && !hasErrors(marking.diagnostics) && !options.only;
  const diagnostics = [...marking.diagnostics];
  const wanted = marking.problems.some(({ problem }) => !problem.isOutputOnly)
    ? "source file"
    : "output file (NAME.out)";
  if (isEmpty) diagnostics.push(error("no-submission", `found no ${wanted} to judge in ${options.paths.join(", ")}`));
  const result = { submissions, problems, skipped, ranking };
  const hasResults = submissions.length > 0 || (ranking !== undefined && !isEmpty);
  const compare = options.similar ? (await import("./similar.ts")).compareSubmissions : undefined;
  const pairs = compare && marking.problems.flatMap((judged) => compare(judged, options.encoding));
  const { value: written, diagnostics: faults } = hasResults
    ? await files.write(marking, result, pairs)
    : { diagnostics: [] };
  return {
    ...result,
    ...written,
    similar: pairs?.map(({ files: [one, other], similarity }) => ({ paths: [one.path, other.path], similarity })),
    diagnostics: [...diagnostics, ...faults],
    incomplete:
      marking.incomplete || isEmpty || faults.length > 0 || diagnostics.some(({ code }) => code === NOT_JUDGED),
    failed: submissions.some(({ verdict }) => verdict !== "AC"),
  };
}
