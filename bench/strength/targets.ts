import { FAILURES } from "../../src/model/judgement.ts";
import { judge } from "./ojpack.ts";
import { filesOf, type Problem, remembered } from "./problems.ts";

/** A solution that passes the samples and fails the real tests. */
export interface Target {
  path: string;
  kind: "wrong" | "slow";
}

export interface Jury {
  reference: string;
  targets: Target[];
  /** Solutions that are declared wrong but are no targets, each with the reason. */
  leftOut: string[];
}

export function findTargets(problem: Problem): Promise<Jury> {
  return remembered(problem, "targets", "", async () => {
    const declared = filesOf(problem, "submissions/{wrong_answer,time_limit_exceeded,run_time_error,rejected}/*");
    const judged = await judge(problem, problem.root, declared);
    // The traps have no secret tests, so there the folder decides.
    const hasSecrets = filesOf(problem, "data/secret/**/*.in").length > 0;
    const jury: Jury = { reference: await findReference(problem), targets: [], leftOut: [] };
    for (const path of declared) {
      const { verdict, tests = [] } = judged.find((judgement) => judgement.path === path) ?? {};
      const failure = tests.find((test) => FAILURES.includes(test.verdict));
      const isSlow = failure ? failure.verdict === "TLE" : path.includes("/time_limit_exceeded/");
      if (failure?.name.startsWith("sample/")) jury.leftOut.push(`${path} fails a sample`);
      else if (failure || (verdict === "AC" && !hasSecrets))
        jury.targets.push({ path, kind: isSlow ? "slow" : "wrong" });
      else jury.leftOut.push(`${path} ${verdict === "AC" ? "passes the real tests" : "cannot run here"}`);
    }
    return jury;
  });
}

/** The first accepted C or C++ solution, by name, that passes the real tests. */
async function findReference(problem: Problem): Promise<string> {
  for (const path of filesOf(problem, "submissions/accepted/*.{c,cc,cpp}")) {
    const [judgement] = await judge(problem, problem.root, [path]);
    if (judgement?.verdict === "AC") return path;
  }
  throw new Error("no accepted C or C++ solution passes the real tests");
}
