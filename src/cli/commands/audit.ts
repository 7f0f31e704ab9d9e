import { defineCommand } from "../command.ts";
import { duration, flag, LIMIT_OPTIONS, REPORT_OPTIONS, seedOption, valued } from "../options.ts";

const BLANK = { mutants: 0, killed: 0, holes: [] };

export const auditCommand = defineCommand()({
  usage: "audit",
  summary: "Find wrong solutions that the tests would let through",
  options: {
    fix: flag("Add tests that close the holes, and the smallest and largest inputs"),
    time: valued("Stop after this many seconds, and say what was not reached", duration("--time")),
    seed: seedOption("Try other inputs on the mutants that survive (default: 1)"),
    survivors: flag("List every hole, and every mutant that is possibly equivalent or was not reached"),
    ...LIMIT_OPTIONS,
    ...REPORT_OPTIONS,
  },
  examples: [
    ["ojpack audit", "Measure how strong the tests are"],
    ["ojpack audit --fix", "Add tests that close the holes"],
  ],
  blank: BLANK,
  run: ({ fix, time: timeMs, seed = 1, survivors, report }, perform) =>
    perform(async (session) => {
      const [{ audit, listHoles }, { showAudit }] = await Promise.all([
        import("../../workflows/audit/audit.ts"),
        import("../terminal/audit-view.ts"),
      ]);
      const outcome = await audit(session, { fix, timeMs, seed, report });
      const { audited } = outcome;
      return {
        outcome,
        json: () => (audited ? { ...audited, exposures: undefined, holes: listHoles(audited, "input"), seed } : BLANK),
        lines: (look) => (audited ? showAudit(look, audited, survivors ?? false) : []),
      };
    }),
});
