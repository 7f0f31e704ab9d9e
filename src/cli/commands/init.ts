import { resolve } from "node:path";
import { quote } from "shlex";
import { documentOf } from "../../api/document.ts";
import { defineCommand } from "../command.ts";
import { flag, oneOf, valued } from "../options.ts";
import { showPath } from "../terminal/build-view.ts";

export const initCommand = defineCommand<{ dir: string }>()({
  usage: "init <dir>",
  summary: "Write a small package that builds as it is",
  positionals: { dir: "The folder to create" },
  options: {
    lang: valued(
      "The programs' language: typescript (default), cpp or python",
      oneOf("--lang", ["typescript", "cpp", "python"]),
    ),
    kind: valued(
      "Start from the example of a kind: grader, two-passes, output-only or optimisation",
      oneOf("--kind", ["grader", "two-passes", "output-only", "optimisation"]),
    ),
    interactive: flag("With an interactor"),
    subtasks: flag("With groups and points"),
    contest: flag("A contest: of the packages that the folder holds, or with one to start from"),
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
