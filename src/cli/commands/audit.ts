import { EMPTY } from "../../api/calls.ts";
import type { Audit } from "../../model/documents.ts";
import { defineCommand } from "../command.ts";
import { duration, flag, LIMIT_OPTIONS, REPORT_OPTIONS, seedOption, valued } from "../options.ts";
import { showAudit } from "../terminal/audit-view.ts";
import { paragraphs } from "../terminal/build-view.ts";
import { inertName } from "../terminal/text.ts";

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
  empty: EMPTY.audit,
  call: ({ fix, time: timeMs, seed, report }, { api, options }) => api.audit({ ...options, fix, timeMs, seed, report }),
  show: (look, result, { survivors = false }) => {
    if (result.path) return showAudit(look, result as Audit, survivors);
    return paragraphs(
      result.packages?.map((one) => [look.paint("bold", inertName(one.name)), ...showAudit(look, one, survivors)]) ??
        [],
    );
  },
});
