import { EMPTY } from "../../api/calls.ts";
import { defineCommand } from "../command.ts";
import { duration, flag, LIMIT_OPTIONS, SOURCE_OPTIONS, seedOption, valued } from "../options.ts";
import { showStress } from "../terminal/stress-view.ts";

/** The options that are needed to repeat a search, each with the unit of its parsed value. */
const REPLAYED = {
  against: "",
  generator: "",
  group: "",
  time: "ms",
  "time-limit": "ms",
  "time-scale": "",
  "memory-limit": "kB",
  encoding: "",
} as const;

export const stressCommand = defineCommand<{ file: string }>()({
  usage: "stress <file>",
  summary: "Find a smallest input on which a solution fails",
  positionals: { file: "A source file" },
  options: {
    against: valued("The solution that gives the right answers, such as a brute force"),
    generator: valued("A program that prints one input; with --against, no package is needed"),
    group: valued("Search this subtask alone"),
    time: valued("How long to search and shrink, in seconds (default: 10)", duration("--time")),
    seed: seedOption("Repeat the search that had this seed (default: a new one)"),
    save: flag("Add the input that was found to the test plan"),
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
  },
  examples: [
    ["ojpack stress mine.cpp", "Show why a solution is wrong"],
    ["ojpack stress mine.cpp --time 60 --save", "Search longer, and save a test"],
    ["ojpack stress a.cpp --against slow.py --generator g.py", "Search with no package"],
  ],
  extraPathHint: "name the right solution with --against, the generator with --generator, and a package with -C",
  empty: EMPTY.stress,
  call: ({ file, save, time: timeMs, seed, against, generator, group }, { api, options }) =>
    api.stress({ ...options, file, save, timeMs, seed, against, generator, group }),
  show(look, result, args) {
    const { file, save, directory, sanitize, "start-processes": startProcesses } = args;
    const kept = Object.entries(REPLAYED).flatMap(([name, unit]) => {
      const value = args[name as keyof typeof REPLAYED];
      return value === undefined ? [] : [`--${name}`, `${value}${unit}`];
    });
    const place = [
      ...(directory ? ["-C", directory] : []),
      ...(startProcesses === undefined ? [] : [startProcesses ? "--start-processes" : "--no-start-processes"]),
    ];
    const replay = [
      "ojpack",
      "stress",
      file,
      "--seed",
      String(result.seed),
      ...place,
      ...kept,
      ...(sanitize ? ["--sanitize"] : []),
    ];
    const runAlone = ["ojpack", "run", file, result.inputFile ?? "", ...place];
    return showStress(look, result, { file, replay, runAlone, save });
  },
});
