import { createReadStream, fstatSync, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Content } from "../../model/judgement.ts";
import { SILENT } from "../../workflows/progress.ts";
import type { Ran } from "../../workflows/run.ts";
import { defineCommand } from "../command.ts";
import { flag, LIMIT_OPTIONS, SOURCE_OPTIONS } from "../options.ts";
import { showText } from "../terminal/explain.ts";
import { formatUsage } from "../terminal/grid.ts";
import { type Look, paintVerdict } from "../terminal/look.ts";
import { inert } from "../terminal/text.ts";

export const runCommand = defineCommand<{ file: string; test?: string }>()({
  usage: "run <file> [test]",
  summary: "Run a solution once, and show its output, time and memory",
  positionals: { file: "A source file", test: "A test's name, or an input file (default: stdin)" },
  options: {
    transcript: flag("For an interactive problem, show what both sides said"),
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
  },
  examples: [
    ["ojpack run mine.cpp sample/1", "Run on a test, and check the output"],
    ["ojpack run mine.cpp < input.txt", "Run on an input of your own"],
  ],
  blank: {},
  run: ({ file, test, transcript }, perform) =>
    perform(async (session) => {
      const { run } = await import("../../workflows/run.ts");
      // Someone who types the input must not have bars drawn over it.
      const quiet = { ...session, progress: SILENT };
      const outcome = await run(test === undefined ? quiet : session, {
        file,
        test,
        transcript,
        stdin: () => process.stdin,
      });
      const { output, result, ...ran } = outcome.run ?? {};
      return {
        outcome,
        output: async () => output && printOutput(output),
        json: () => ({ ...result, ...ran, output: output && readFileSync(output.location, "utf8") }),
        lines: (look) => (outcome.run ? showRun(look, outcome.run) : []),
      };
    }),
});

/** A file gets the very bytes. A terminal, or a pipe that may lead to one, gets them as text. */
async function printOutput({ location }: Content): Promise<void> {
  if (fstatSync(1).isFile()) return pipeline(createReadStream(location), process.stdout, { end: false });
  let ended = true;
  async function* asText(chunks: AsyncIterable<string>): AsyncIterable<string> {
    for await (const chunk of chunks) {
      ended = chunk.endsWith("\n");
      yield inert(chunk.replaceAll("\r\n", "\n"));
    }
    if (!ended && process.stdout.isTTY) yield "\n";
  }
  await pipeline(createReadStream(location, "utf8"), asText, process.stdout, { end: false });
}

function showRun(look: Look, { verdict, message, checked, result, limits, stderr }: Ran): string[] {
  const status = verdict === "AC" && !checked ? look.paint("green", "finished") : paintVerdict(look, verdict);
  if (!result || !limits) return [status, inert(message?.trimEnd() ?? "")];
  const [time, timeShare, memory, memoryShare] = formatUsage(look, { tests: [result], limits });
  const expected = checked && verdict === "WA" && result.evidence?.expected;
  return [
    ...(stderr?.trim() ? showText(look, "stderr", stderr) : []),
    ...(expected ? showText(look, "expected", expected) : []),
    `${status}  ${time} (${timeShare})  ${memory} (${memoryShare})${message ? `  ${inert(message)}` : ""}`,
  ];
}
