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
  summary: "Judge source files, or mark a whole class",
  positionals: { paths: "Source files, folders or zips" },
  options: {
    csv: valued("Write a row for each submission to this .csv file; runs every test"),
    ranking: valued("Write a row for each contestant to this .csv or .xlsx file"),
    feedback: valued("Write a page for each contestant into this folder; runs every test"),
    "feedback-secrets": flag("Let those pages show the data of secret tests"),
    similar: flag("Find submissions that may be copied"),
    only: repeatable("Judge only this contestant, and keep the other rows of the ranking"),
    ...TESTS_OPTION,
    ...ALL_OPTION,
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  examples: [
    ["ojpack judge mine.cpp", "Judge one file, and explain a failure"],
    ["ojpack judge class/ --csv marks.csv", "Judge a whole class"],
    ["ojpack judge class/ -C contest/ --ranking marks.xlsx", "Mark a contest"],
    ["ojpack judge class/ --ranking marks.xlsx --only ann", "Judge one contestant again"],
  ],
  empty: EMPTY.judge,
  call: (
    { paths, csv, ranking, feedback, "feedback-secrets": feedbackSecrets, similar, only, tests, all, report },
    { api, options },
  ) => api.judge({ ...options, paths, csv, ranking, feedback, feedbackSecrets, similar, only, tests, all, report }),
  show: showJudging,
});
