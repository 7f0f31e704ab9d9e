import assert from "node:assert/strict";
import { inOrder, stepsFor } from "../../src/sandbox/in-order.ts";
import { type Bench, type Floor, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { type Description, testNames } from "../packages/description.ts";
import type { Source } from "../packages/source.ts";
import { run, shell } from "../process.ts";
import { CORES } from "../tools/tool.ts";
import { compileCommand, precompiledHeaders } from "./compile.ts";

/**
 * The wall time of the solution's compile and then its interactions, which cannot overlap. Each interaction keeps to
 * one core, where it is fastest. Nothing is confined, and the jury's programs and the inputs are ready beforehand.
 */
export function exchangesAlone(bench: Bench, describe: () => Description): Floor {
  return {
    name: "one compile and the bare exchanges",
    async measure() {
      const description = describe();
      const { generator, interactor, solutions } = description;
      assert(interactor, "the package is not interactive");
      const [cwd, headers] = [newFolder(bench, "floor/exchanges"), await precompiledHeaders(bench)];
      const compile = async ({ name, text }: Source, program: string): Promise<void> => {
        writeFiles(cwd, { [name]: text });
        await run(compileCommand(headers, name, program), { cwd });
      };
      await Promise.all([compile(generator, "generate"), compile(interactor, "interact")]);
      const names = testNames(description);
      for (const name of names) await shell(`./generate ${name} > ${name}; mkfifo ${name}.pipe`, { cwd });

      const start = performance.now();
      await compile(solutions[0], "solve");
      const freeCores = Array.from({ length: CORES }, (_, core) => core);
      const exchanges = stepsFor(names, async (name) => {
        const core = Number(freeCores.pop());
        const pair = `./solve < ${name}.pipe | ./interact ${name} > ${name}.pipe`;
        await run(["taskset", "--cpu-list", String(core), "sh", "-c", pair], { cwd });
        freeCores.push(core);
      });
      await inOrder(exchanges, () => CORES);
      return (performance.now() - start) / 1000;
    },
  };
}
