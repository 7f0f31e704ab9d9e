import { EMPTY } from "../../api/calls.ts";
import { defineCommand } from "../command.ts";
import { duration, flag, LIMIT_OPTIONS, SOURCE_OPTIONS, seedOption, valued } from "../options.ts";
import { showStress } from "../terminal/stress-view.ts";

/** The options that the command to repeat a search must keep, each with the unit of its parsed value. */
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
    ["ojpack stress mine.cpp --time 60 --save", "Search longer, and keep the case as a test"],
    ["ojpack stress mine.cpp --against brute.cpp --generator gen.cpp", "Compare two solutions, without a package"],
  ],
  empty: EMPTY.stress,
  call: ({ file, save, time: timeMs, seed, against, generator, group }, { api, options }) =>
    api.stress({ ...options, file, save, timeMs, seed, against, generator, group }),
  show(look, result, args) {
    const { file, save, directory, sanitize } = args;
    const kept = Object.entries(REPLAYED).flatMap(([name, unit]) => {
      const value = args[name as keyof typeof REPLAYED];
      return value === undefined ? [] : [`--${name}`, `${value}${unit}`];
    });
    const replay = [
      "ojpack",
      "stress",
      file,
      "--seed",
      String(result.seed),
      ...(directory ? ["-C", directory] : []),
      ...kept,
      ...(sanitize ? ["--sanitize"] : []),
    ];
    const runAlone = ["ojpack", "run", file, result.inputFile ?? "", ...(directory ? ["-C", directory] : [])];
    return showStress(look, result, { file, replay, runAlone, save });
  },
});
