import { EMPTY } from "../../api/calls.ts";
import type { Audit } from "../../model/documents.ts";
import { defineCommand } from "../command.ts";
import { duration, flag, integer, LIMIT_OPTIONS, REPORT_OPTIONS, seedOption, valued } from "../options.ts";
import { showAudit } from "../terminal/audit-view.ts";
import { paragraphs, showPath } from "../terminal/build-view.ts";
import { inertName } from "../terminal/text.ts";

export const auditCommand = defineCommand()({
  usage: "audit",
  summary: "Find wrong solutions that the tests would let through",
  options: {
    fix: flag("Add a varied set of tests, which also catch those wrong solutions"),
    "max-tests": valued("With --fix, add at most this many tests (default: 60)", integer("--max-tests", 1, 1000)),
    "max-size": valued("With --fix, add at most this many MB of input (default: 50)", integer("--max-size", 1, 2000)),
    time: valued("Stop after this many seconds, and say what was not checked", duration("--time")),
    seed: seedOption("Try other inputs, made from this number (default: 1)"),
    survivors: flag("List every changed solution (mutant) that the tests do not catch"),
    ...LIMIT_OPTIONS,
    ...REPORT_OPTIONS,
  },
  examples: [
    ["ojpack audit", "Measure how strong the tests are"],
    ["ojpack audit --fix", "Add a varied set of tests"],
  ],
  empty: EMPTY.audit,
  call: ({ fix, time: timeMs, seed, report, "max-tests": maxTests, "max-size": megabytes }, { api, options }) =>
    api.audit({ ...options, fix, timeMs, seed, report, maxTests, maxBytes: megabytes && megabytes * 1e6 }),
  show: (look, result, { survivors = false }) => {
    const hasFaults = result.diagnostics.some(({ severity }) => severity === "error");
    if (result.path) return showAudit(look, result as Audit, survivors, hasFaults);
    const own = result.packages?.map((one) => [
      look.paint("bold", inertName(one.name)),
      ...showAudit(look, one, survivors, hasFaults),
    ]);
    return paragraphs([...(own ?? []), result.report ? [`wrote ${showPath(result.report)}`] : []]);
  },
});
