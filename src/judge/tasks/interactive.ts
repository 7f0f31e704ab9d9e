import { join } from "node:path";
import { digestKey } from "../../cache/digest.ts";
import type { Checker } from "../jury/checker.ts";
import { keyOfPass } from "../jury/handover.ts";
import { INTERACTOR_OUTPUT, interactorOf } from "../jury/interactor.ts";
import type { JuryProgram } from "../jury/program.ts";
import type { Services } from "../services.ts";
import { interactorVerdict } from "./blame.ts";
import { keepOutput } from "./keep-output.ts";
import type { TaskType } from "./task-type.ts";

/** The solution talks with an interactor. The checker then judges the file that the interactor wrote. */
export function interactiveTask(
  { cache, sandbox }: Services,
  program: JuryProgram,
  checker: Checker,
  passes = 1,
): TaskType {
  const takesTestArgs = !checker.program;
  const interactor = interactorOf(program, takesTestArgs, passes);
  const { convention, args, points, extraCredit } = program.tool;
  return {
    settings: [program.executable.id, convention, args, points, extraCredit, takesTestArgs, passes],
    keyOf: ({ input, answer, constants, checkerArgs, laterPass }) =>
      digestKey([input.hash, answer.hash, constants, checkerArgs, ...keyOfPass(laterPass)]),

    async execute(solution, test, turn) {
      const folder = cache.scratch.folder();
      const partner = await interactor.spec(test, folder);
      partner.limits.wallMs += solution.limits.wallMs;
      const interaction = await sandbox.interact(solution, partner, turn);
      const { output } = keepOutput(cache.blobs, join(folder, INTERACTOR_OUTPUT), interaction.solution, test.answer);
      const ruling = interactor.handOver(interactor.read(interaction.interactor, folder), test, folder, output);
      const said = interactorVerdict(interaction, program, ruling);
      cache.scratch.discard(folder);
      return {
        measurement: interaction.solution,
        output,
        dialogue: { interactor: said, endedFirst: interaction.endedFirst },
      };
    },

    // A fault of the solution that the interactor caused is not the solution's own.
    findFault({ measurement, dialogue }, ownFault) {
      const said = dialogue?.interactor;
      const rejectedFirst = said?.verdict === "WA" && dialogue?.endedFirst === "interactor" && !said.fraction;
      const decides = said?.verdict === "JE" || said?.verdict === "TLE" || measurement.killedFor === "rejected";
      if (decides || rejectedFirst) return said;
      if (!ownFault) return said?.verdict === "AC" ? undefined : said;
      if (measurement.killedFor !== "wall") return ownFault;
      return { ...ownFault, message: `${ownFault.message}; does it flush its output after each line?` };
    },

    // With a built-in checker, the interactor's ruling is final, unless it wrote a file that differs from the answer.
    async check({ output, dialogue }, test) {
      if (dialogue?.interactor.next) return dialogue.interactor;
      const said = checker.program ? undefined : dialogue?.interactor;
      if (said && output.size === 0) return said;
      const ruling = await checker.check(test, output);
      return said && ruling.verdict === "AC" ? said : ruling;
    },
  };
}
