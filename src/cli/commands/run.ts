import { createReadStream, fstatSync, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { documentOf } from "../../api/document.ts";
import type { RunResult } from "../../model/documents.ts";
import type { TestResult } from "../../model/judgement.ts";
import { shownVerdict } from "../../model/judgement.ts";
import { defineCommand } from "../command.ts";
import { flag, LIMIT_OPTIONS, SOURCE_OPTIONS } from "../options.ts";
import { showText } from "../terminal/explain.ts";
import { formatUsage } from "../terminal/grid.ts";
import { type Look, paintVerdict } from "../terminal/look.ts";
import { describeLooseLimits } from "../terminal/stress-view.ts";
import { inert } from "../terminal/text.ts";

export const runCommand = defineCommand<{ file: string; test?: string }>()({
  usage: "run <file> [test]",
  summary: "Run a solution once, and show its output, time and memory",
  positionals: { file: "A source file", test: "A test's name, or an input file (default: stdin)" },
  options: {
    transcript: flag("With an interactor or several passes, show what both sides said"),
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
  },
  examples: [
    ["ojpack run mine.cpp sample/1", "Run on a test, and check the output"],
    ["ojpack run mine.cpp < input.txt", "Run on an input of your own"],
  ],
  empty: {},
  call: ({ file, test, transcript, json }, { engine, options }) =>
    documentOf<RunResult & { output?: string }>({}, {}, async () => {
      const { run } = await import("../../workflows/run.ts");
      // No progress bars while the user types the input: they would be drawn over the text.
      const source = test === undefined ? { input: process.stdin, onEvent: undefined } : { test };
      const result = await run(engine, { ...options, ...source, file, transcript });
      return { ...result, output: json && result.outputFile ? readFileSync(result.outputFile, "utf8") : undefined };
    }),
  output: async ({ outputFile }) => (outputFile ? printOutput(outputFile) : undefined),
  show: showRun,
});

/** A file gets the exact bytes. A terminal gets them as safe text, and so does a pipe, which may lead to a terminal. */
async function printOutput(location: string): Promise<void> {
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

function showRun(look: Look, result: RunResult): string[] {
  const { verdict, message = "", checked, limits, stderr, evidence, runtime } = result;
  if (!verdict) return [];
  const status =
    verdict === "AC" && !checked
      ? look.paint("green", "finished")
      : paintVerdict(look, shownVerdict({ verdict, fraction: result.fraction }));
  if (!limits) return [status, inert(message.trimEnd())];
  const [time, timeShare, memory, memoryShare] = formatUsage(look, { tests: [result as TestResult], limits });
  const expected = checked && verdict === "WA" && evidence?.expected;
  const facts = [status, `${time} (${timeShare})`, `${memory} (${memoryShare})`, inert(runtime ?? ""), inert(message)];
  return [
    ...(stderr?.trim() ? showText(look, "stderr", stderr) : []),
    ...(expected ? showText(look, "expected", expected) : []),
    facts.filter(Boolean).join("  "),
    ...(result.loose ? [look.paint("dim", `no package: the limits are ${describeLooseLimits(limits)}`)] : []),
  ];
}
