import { randomInt } from "node:crypto";
import { defineCommand } from "../command.ts";
import { duration, flag, LIMIT_OPTIONS, SOURCE_OPTIONS, seedOption, valued } from "../options.ts";

const DEFAULT_TIME_MS = 10_000;

export const stressCommand = defineCommand<{ file: string }>()({
  usage: "stress <file>",
  summary: "Find a smallest input on which a solution fails",
  positionals: { file: "A source file" },
  options: {
    time: valued("How long to search and shrink, in seconds (default: 10)", duration("--time")),
    seed: seedOption("Repeat the search that had this seed (default: a new one)"),
    save: flag("Add the input that was found to the test plan"),
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
  },
  examples: [
    ["ojpack stress mine.cpp", "Show why a solution is wrong"],
    ["ojpack stress mine.cpp --time 60 --save", "Search longer, and keep the case as a test"],
  ],
  blank: { runs: 0, counterexample: null },
  run: (args, perform) =>
    perform(async (session) => {
      const [{ stress }, { showStress }] = await Promise.all([
        import("../../workflows/stress/stress.ts"),
        import("../terminal/stress-view.ts"),
      ]);
      const { file, save, time: timeMs = DEFAULT_TIME_MS, seed = randomInt(1_000_000) } = args;
      const outcome = await stress(session, { file, timeMs, seed, save });
      const { stressed } = outcome;
      const { directory } = session;
      const replayed = ["time", "time-limit", "time-scale", "memory-limit", "encoding"] as const;
      const unit = { time: "ms", "time-limit": "ms", "time-scale": "", "memory-limit": "kB", encoding: "" };
      const replay = [
        ...["ojpack", "stress", file, "--seed", String(seed), ...(directory ? ["-C", directory] : [])],
        ...replayed.flatMap((name) => (args[name] === undefined ? [] : [`--${name}`, `${args[name]}${unit[name]}`])),
        ...(args.sanitize ? ["--sanitize"] : []),
      ];
      return {
        outcome,
        json: () => {
          const found = stressed?.counterexample;
          return { runs: 0, ...stressed, seed, counterexample: found ? { ...found, evidence: undefined } : null };
        },
        lines: (look) => (stressed ? showStress(look, stressed, { file, replay, save }) : []),
      };
    }),
});
