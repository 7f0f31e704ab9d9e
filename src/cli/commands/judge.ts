import { EMPTY } from "../../api/calls.ts";
import { defineCommand } from "../command.ts";
import {
  ALL_OPTION,
  flag,
  LIMIT_OPTIONS,
  REPORT_OPTIONS,
  repeatable,
  SOURCE_OPTIONS,
  TESTS_OPTION,
  valued,
} from "../options.ts";
import { showJudging } from "../terminal/judge-view.ts";

export const judgeCommand = defineCommand<{ paths: string[] }>()({
  usage: "judge <paths..>",
  summary: "Judge source files, or folders of them",
  positionals: { paths: "Source files, or folders to search for them" },
  options: {
    csv: valued("Also write the results to this file, for a spreadsheet; runs every test, as --all does"),
    ranking: valued("Write the ranking to this .csv or .xlsx file. For only some contestants, update their rows in it"),
    feedback: valued("Write a page for each contestant into this folder; runs every test"),
    "feedback-secrets": flag("Let those pages show the data of secret tests"),
    similar: flag("Find submissions that may be copied"),
    only: repeatable("Only this contestant, as after an appeal"),
    ...TESTS_OPTION,
    ...ALL_OPTION,
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  examples: [
    ["ojpack judge mine.cpp", "Judge one file, and explain a failure"],
    ["ojpack judge class/ --csv marks.csv", "Judge a whole class"],
    ["ojpack judge class/ -C contest/ --ranking marks.xlsx --feedback pages/", "Mark a contest"],
    ["ojpack judge class/ -C contest/ --ranking marks.xlsx --only ann", "Judge one contestant again"],
  ],
  empty: EMPTY.judge,
  call: (
    { paths, csv, ranking, feedback, "feedback-secrets": feedbackSecrets, similar, only, tests, all, report },
    { api, options },
  ) => api.judge({ ...options, paths, csv, ranking, feedback, feedbackSecrets, similar, only, tests, all, report }),
  show: showJudging,
});
