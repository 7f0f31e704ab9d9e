import { rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { globSync } from "tinyglobby";
import { type Bench, type Result, timesFaster, type Workload } from "../bench.ts";
import { duration, speedUp } from "../figures.ts";
import { copyOf } from "../own.ts";
import { run } from "../process.ts";
import { type Built, ojpack } from "../tools/ojpack.ts";
import { problemtools } from "../tools/problemtools.ts";
import { CORES } from "../tools/tool.ts";

/** verifyproblem fails a problem for want of gccgo, Mono or the newest Java. */
const COMMON_LANGUAGES = "*.{c,cc,cpp,py}";

export const contest: Workload = {
  id: "contest",
  title: "Verifying a real contest",
  target: timesFaster(4.5),
  needs: "contest",
  measure,
};

/** A problem that verifyproblem fails is left out, so that both have done the same work. */
async function measure(bench: Bench): Promise<Result> {
  const place = await copyOf(bench, "contest", String(bench.contest));
  const find = (glob: string, ignore: string[] = []): string[] =>
    globSync(glob, { cwd: place.cwd, ignore, absolute: true, onlyFiles: false, expandDirectories: false }).sort();
  for (const other of find("*/submissions/*/*", [`**/${COMMON_LANGUAGES}`])) rmSync(other, { recursive: true });
  const problems = find("*/problem.yaml").map(dirname);
  const leftOut: string[] = [];
  let theirs = 0;
  for (const problem of bench.peers.includes(problemtools) ? problems : []) {
    try {
      const command = [problemtools.name, problem, `--threads=${CORES}`, "--parts", "data", "submissions"];
      theirs += (await run(command, place)).seconds;
    } catch (cause) {
      console.error(`${problemtools.name} failed: ${cause}`);
      leftOut.push(basename(problem));
      rmSync(problem, { recursive: true });
    }
  }
  const { seconds, solutions } = await ojpack<Built>(bench.cli, ["build"], place);
  const counted = `${duration(seconds)} for ${problems.length - leftOut.length} problems, ${solutions.length} solutions`;
  return {
    ...(theirs > 0 && speedUp(seconds, problemtools.name, theirs)),
    ours: leftOut.length > 0 ? `${counted}, without ${leftOut.join(", ")}` : counted,
  };
}
