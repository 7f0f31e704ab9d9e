import { EMPTY } from "../../api/calls.ts";
import { EXPORT_FORMATS } from "../../model/options.ts";
import { defineCommand } from "../command.ts";
import { flag, LIMIT_OPTIONS, OUT_OPTION, oneOf, valued } from "../options.ts";
import { showPath } from "../terminal/build-view.ts";
import { inert } from "../terminal/text.ts";

export const exportCommand = defineCommand<{ format: string }>()({
  usage: "export <format>",
  summary: "Build the package and write it in a judge's format",
  positionals: { format: "icpc (2025-09), kattis (legacy), domjudge, hydro, fps (HUSTOJ), luogu, polygon or cms" },
  options: {
    "pass-fail": flag("Leave the scores out: a solution must pass every test"),
    "standard-streams": flag("On the judge, solutions use stdin and stdout in place of the package's named files"),
    "judge-comparison": flag("Use the judge's own comparison and no checker program: hydro, fps or luogu"),
    language: valued("The statement's language, such as en or zh, if the format holds only one"),
    ...LIMIT_OPTIONS,
    ...OUT_OPTION,
  },
  examples: [
    ["ojpack export hydro", "Write out/hydro/NAME.zip"],
    ["ojpack export icpc --pass-fail", "Write out/icpc/NAME/, without subtasks"],
  ],
  empty: EMPTY.exportPackage,
  call: async (
    {
      format,
      "pass-fail": passFail,
      "standard-streams": standardStreams,
      "judge-comparison": judgeComparison,
      language,
    },
    { api, options },
  ) =>
    api.exportPackage({
      ...options,
      format: oneOf("export", EXPORT_FORMATS)(format),
      passFail,
      standardStreams,
      judgeComparison,
      language,
    }),
  show: (_, { path, steps }) => (path ? [`wrote ${showPath(path)}`, ...steps.map(inert)] : []),
});
