import { resolve } from "node:path";
import { quote } from "shlex";
import { documentOf } from "../../api/document.ts";
import { defineCommand } from "../command.ts";
import { flag, oneOf, valued } from "../options.ts";
import { showPath } from "../terminal/build-view.ts";

export const initCommand = defineCommand<{ dir: string }>()({
  usage: "init <dir>",
  summary: "Start a new problem or contest, with working example files",
  positionals: { dir: "The folder to create" },
  options: {
    lang: valued(
      "The programs' language: typescript (default), cpp or python",
      oneOf("--lang", ["typescript", "cpp", "python"]),
    ),
    kind: valued(
      "Start another kind of problem: grader, two-passes, output-only or optimisation",
      oneOf("--kind", ["grader", "two-passes", "output-only", "optimisation"]),
    ),
    interactive: flag("Start an interactive problem"),
    subtasks: flag("Add subtasks with points"),
    contest: flag("Start a contest, with the problems in the folder or with one new problem"),
  },
  examples: [
    ["ojpack init sum", "Start a problem in sum/"],
    ["ojpack init paths --lang cpp --subtasks", "Start an olympiad problem in C++"],
    ["ojpack init median --kind grader", "Start a problem whose solutions are functions"],
    ["ojpack init mock --contest", "Start a contest in mock/"],
  ],
  empty: {},
  call: ({ dir, lang, kind, interactive, subtasks, contest }) =>
    documentOf<{ path?: string; files?: string[] }>({}, {}, async () =>
      (await import("../../workflows/init.ts")).init(dir, { lang, kind, interactive, subtasks, contest }),
    ),
  show(_, { path, files = [] }) {
    if (!path) return [];
    return [
      ...files.map((file) => `wrote ${showPath(resolve(path, file))}`),
      "",
      `Next: ojpack build -C ${quote(showPath(path))}`,
    ];
  },
});
