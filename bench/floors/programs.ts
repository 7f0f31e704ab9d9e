import { readFileSync } from "node:fs";
import { type Bench, type Floor, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { type Description, testNames } from "../packages/description.ts";
import type { Source } from "../packages/source.ts";
import { run } from "../process.ts";
import { CORES } from "../tools/tool.ts";
import { compileCommand, precompile, precompiledHeaders } from "./compile.ts";

const TICKS_A_SECOND = 100;

/** A new machine must also precompile the header. */
type Machine = "new" | "used";

/** A package's compiles and runs. Nothing is confined, compared or kept, and a wrong solution meets only the first test. */
export function programsAlone(bench: Bench, describe: () => Description, machine: Machine): Floor {
  return spreadOverCores("compiling and running alone", bench, machine, async (cwd, headers) => {
    const description = describe();
    const { generator, validator, solutions } = description;
    const command = async ({ name, text }: Source): Promise<string> => {
      writeFiles(cwd, { [name]: text });
      if (name.endsWith(".py")) return `python3 -S ${name}`;
      await run(compileCommand(headers, name, `${name}.program`), { cwd });
      return `./${name}.program`;
    };
    const [generate, validate, ...solvers] = await Promise.all([generator, validator, ...solutions].map(command));
    const lines = testNames(description).flatMap((test, index) => [
      `${generate} ${test} > ${test}.in`,
      `${validate} < ${test}.in`,
      `${solvers[0]} < ${test}.in > ${test}.ans`,
      ...solvers.flatMap((solve, place) =>
        place > 0 && (index === 0 || solutions[place]?.verdict === "AC") ? `${solve} < ${test}.in > /dev/null` : [],
      ),
    ]);
    writeFiles(cwd, { "runs.sh": lines.join("\n") });
    await run(["sh", "-e", "runs.sh"], { cwd });
  });
}

/** The CPU time of the processes that the work starts, as if no core were ever idle. */
export function spreadOverCores(
  name: string,
  bench: Bench,
  machine: Machine,
  work: (cwd: string, headers: string) => Promise<unknown>,
): Floor {
  return {
    name,
    async measure() {
      const kept = machine === "used" ? await precompiledHeaders(bench) : undefined;
      const before = childrenSeconds();
      await work(newFolder(bench, "floor/programs"), kept ?? (await precompile(bench)));
      return (childrenSeconds() - before) / CORES;
    },
  };
}

/** The CPU time of all the processes that have ended below this one: `cutime` and `cstime` in proc(5). */
function childrenSeconds(): number {
  const stat = readFileSync("/proc/self/stat", "utf8");
  const [user, system] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(14);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}
