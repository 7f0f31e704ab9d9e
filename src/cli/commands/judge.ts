import { EMPTY } from "../../api/calls.ts";
import { defineCommand } from "../command.ts";
import { ALL_OPTION, LIMIT_OPTIONS, REPORT_OPTIONS, SOURCE_OPTIONS, TESTS_OPTION, valued } from "../options.ts";
import { showJudging } from "../terminal/judge-view.ts";

export const judgeCommand = defineCommand<{ paths: string[] }>()({
  usage: "judge <paths..>",
  summary: "Judge source files, or folders of them",
  positionals: { paths: "Source files, or folders to search for them" },
  options: {
    csv: valued("Also write the results to this file, for a spreadsheet; runs every test, as --all does"),
    ...TESTS_OPTION,
    ...ALL_OPTION,
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  examples: [
    ["ojpack judge mine.cpp", "Judge one file, and explain a failure"],
    ["ojpack judge class/ --csv marks.csv", "Judge a whole class"],
    ["ojpack judge class/ -C contest/", "Judge STUDENT/PROBLEM.ext files"],
  ],
  empty: EMPTY.judge,
  call: ({ paths, csv, tests, all, report }, { api, options }) =>
    api.judge({ ...options, paths, csv, tests, all, report }),
  show: showJudging,
});
