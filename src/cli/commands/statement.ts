import { EMPTY } from "../../api/calls.ts";
import { defineCommand } from "../command.ts";
import { flag, OUT_OPTION } from "../options.ts";
import { showPath } from "../terminal/build-view.ts";

export const statementCommand = defineCommand()({
  usage: "statement",
  summary: "Write the statements, editorials and booklets as HTML or PDF",
  options: { pdf: flag("Also print each to PDF, with the system's Chromium or Chrome"), ...OUT_OPTION },
  examples: [["ojpack statement --pdf", "Write out/statement.en.html, out/statement.en.pdf and so on"]],
  empty: EMPTY.statement,
  call: ({ pdf }, { api, options }) => api.statement({ ...options, pdf }),
  show: (_, { files, removed }) => [
    ...files.map((file) => `wrote ${showPath(file)}`),
    ...removed.map((file) => `removed ${showPath(file)}, which was out of date`),
  ],
});
