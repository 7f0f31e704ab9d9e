import { join } from "node:path";
import type { Content } from "../../model/judgement.ts";
import type { Measurement, RunSpec } from "../../sandbox/spec.ts";
import type { Ruling } from "../classify.ts";
import type { JudgeTest } from "../test.ts";
import { readIcpcRuling, readTestlibRuling } from "./conventions.ts";
import { handOverFolder, handOverInput, restoreFiles } from "./handover.ts";
import { JURY_MEMORY_KIB, type JuryProgram } from "./program.ts";

/** In the interactor's folder: the file that it writes for the checker. */
export const INTERACTOR_OUTPUT = "tout";

export interface Interactor {
  /** How to start it on a test, in a folder of its own. */
  spec(test: JudgeTest, folder: string): Promise<RunSpec>;
  /** Its ruling, read after it has ended. */
  read(run: Measurement, folder: string): Ruling;
  /** Adds the next pass's input to a ruling, where there is one. `written` is its file for the checker. */
  handOver(ruling: Ruling, test: JudgeTest, folder: string, written: Content): Ruling;
}

/** `takesTestArgs`: there is no checker program, so a test's own arguments are for the interactor. */
export function interactorOf(program: JuryProgram, takesTestArgs: boolean, passes: number): Interactor {
  const { tool, executable } = program;
  // A module behaves as a testlib interactor whose points are fractions.
  const { isModule } = executable;
  const isIcpc = tool.convention === "icpc" && !isModule;
  const points = isModule ? { extraCredit: tool.extraCredit } : tool;
  return {
    async spec({ input, answer, constants, checkerArgs = [], laterPass }, folder) {
      restoreFiles(laterPass, folder);
      const read = [(laterPass?.input ?? input).location, answer.location];
      const files = isIcpc ? [...read, `${folder}/`] : read.toSpliced(1, 0, join(folder, INTERACTOR_OUTPUT));
      const launch = isModule
        ? (await import("./worker/launch.ts")).interactorLaunch(executable, constants, JURY_MEMORY_KIB)
        : undefined;
      const spec = program.spec(
        { args: [...files, ...tool.args, ...(takesTestArgs ? checkerArgs : [])], read, folder },
        launch,
      );
      return { ...spec, rejectingCodes: isIcpc ? [43] : [1, 2] };
    },
    read: (run, folder) => (isIcpc ? readIcpcRuling(run, folder) : readTestlibRuling(run, executable.language, points)),
    handOver(ruling, { laterPass }, folder, written) {
      if (isIcpc || isModule) return handOverFolder(program.services.cache.blobs, ruling, folder);
      return (laterPass?.number ?? 1) < passes ? handOverInput(ruling, written) : ruling;
    },
  };
}
