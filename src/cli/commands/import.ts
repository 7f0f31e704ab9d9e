import { quote } from "shlex";
import { EMPTY } from "../../api/calls.ts";
import { formatExactSize } from "../../model/exact-size.ts";
import { formatTime } from "../../model/units.ts";
import { defineCommand } from "../command.ts";
import { flag, LIMIT_OPTIONS } from "../options.ts";
import { showPath } from "../terminal/build-view.ts";

export const importCommand = defineCommand<{ source: string; dir: string }>()({
  usage: "import <source> <dir>",
  summary: "Make a package from another judge's format, or from a folder of tests",
  positionals: { source: "A folder, a zip or an FPS file", dir: "The folder to create" },
  options: { ...LIMIT_OPTIONS, "pass-fail": flag("Leave the scores out: a solution must pass every test") },
  examples: [
    ["ojpack import paths.zip paths", "Import a Polygon or ICPC package"],
    ["ojpack import data sum --time-limit 2", "Import 1.in, 1.out and so on (by default with 1 s and 256 MB)"],
  ],
  empty: EMPTY.importPackage,
  call: ({ source, dir: directory, "pass-fail": passFail }, { api, options }) =>
    api.importPackage({ ...options, source, directory, passFail }),
  show(_, { path, tests, solutions, limits, problems }) {
    if (!path) return [];
    const last = limits
      ? `limits: ${formatTime(limits.timeMs)} and ${formatExactSize(limits.memoryKiB)}`
      : `problems: ${problems?.length}`;
    const facts = `tests: ${tests}, solutions: ${solutions}, ${last}`;
    return [`wrote ${showPath(path)} (${facts})`, "", `Next: ojpack build -C ${quote(showPath(path))}`];
  },
});
