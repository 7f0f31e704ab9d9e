// How other judges call a checker, and read what it says.
import { copyFileSync, lstatSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { OtherConvention } from "../../model/conventions.ts";
import type { Measurement } from "../../sandbox/spec.ts";
import { describeEnding, type Ruling } from "../classify.ts";
import { shorten } from "../excerpt.ts";
import { credit } from "./conventions.ts";
import type { JuryFailure, JuryProgram } from "./program.ts";

interface Case {
  input: string;
  output: string;
  answer: string;
  /** The test's full score. */
  worth: number;
  /** The package's own arguments for the checker. */
  args: string[];
}

interface Said {
  run: Measurement;
  stdout: string;
  /** A file that the checker left in its folder; empty where there is none. */
  file(name: string): string;
}

interface Convention {
  /** `copies` lie in the checker's folder, by name. */
  call(given: Case): { args: string[]; stdin?: string; copies?: Record<string, string> };
  read(said: Said, worth: number): Ruling;
}

/** For a test that is worth no points. */
const NOMINAL_WORTH = 100;
const MAX_REPORT_BYTES = 2 ** 20;

const CONVENTIONS: Record<OtherConvention, Convention> = {
  hustoj: { call: ({ input, answer, output, args }) => ({ args: [input, answer, output, ...args] }), read: byExitCode },
  qduoj: { call: ({ input, output, args }) => ({ args: [input, output, ...args] }), read: byExitCode },
  lemon: {
    call: ({ input, output, answer, worth, args }) => ({
      args: [input, output, answer, String(worth), "score", "message", ...args],
    }),
    read: ({ run, file }, worth) => byScore(run, file("score"), worth, file("message")),
  },
  cena: {
    call: ({ input, output, answer, worth, args: [inputName = "input", outputName = "output"] }) => ({
      args: [String(worth), answer],
      copies: { [basename(inputName)]: input, [basename(outputName)]: output },
    }),
    read: ({ run, file }, worth) => byScore(run, file("score.log"), worth, file("report.log")),
  },
  syzoj: {
    call: ({ input, output, answer, args }) => ({ args, copies: { input, user_out: output, answer } }),
    read: ({ run, stdout }) => byScore(run, stdout, 100, run.stderr),
  },
  // Unlike ICPC's own convention, it gives a score with a rejection.
  "hydro-kattis": {
    call: ({ input, output, answer, args }) => ({ args: [input, answer, "./", ...args], stdin: output }),
    read({ run, file }, worth) {
      if (run.exitCode === 42) return { verdict: "AC" };
      if (run.exitCode !== 43) return failure(run);
      const fraction = Math.min(1, Math.max(0, Number(file("score.txt")) / worth || 0));
      return { verdict: "WA", fraction, message: shorten(file("teammessage.txt") || file("judgemessage.txt")) };
    },
  },
};

export async function askOtherChecker(
  program: JuryProgram,
  name: OtherConvention,
  files: Pick<Case, "input" | "output" | "answer">,
  stated: number | undefined,
): Promise<Ruling | JuryFailure> {
  const { scratch } = program.services.cache;
  const convention = CONVENTIONS[name];
  const worth = stated || NOMINAL_WORTH;
  const { args, stdin, copies = {} } = convention.call({ ...files, worth, args: program.tool.args });
  const folder = scratch.folder();
  for (const [copy, original] of Object.entries(copies)) copyFileSync(original, join(folder, copy));
  const stdout = join(folder, ".stdout");
  const run = await program.run({ args, stdin, stdout, folder, read: Object.values(files) });
  const file = (report: string): string => readReport(join(folder, report));
  const ruling = "failure" in run ? run : convention.read({ run, stdout: readReport(stdout), file }, worth);
  scratch.giveBack(folder);
  return ruling;
}

/** These judges treat any failing exit as a rejection, and their checkers often reject with `assert`. */
function byExitCode({ run, stdout }: Said): Ruling {
  return run.exitCode === 0 ? { verdict: "AC" } : { verdict: "WA", message: shorten(stdout || run.stderr) };
}

function byScore(run: Measurement, written: string, fullScore: number, message: string): Ruling {
  if (run.exitCode !== 0) return failure(run);
  const score = Number.parseFloat(written);
  if (Number.isNaN(score)) return { verdict: "JE", message: "wrote no score" };
  return credit(Math.min(1, score / fullScore), shorten(message), {});
}

function failure(run: Measurement): Ruling {
  return { verdict: "JE", message: `failed (${describeEnding(run)}) ${shorten(run.stderr)}`.trim() };
}

/** Links are not followed: through a link, ojpack would read a file that the checker may not read. */
function readReport(location: string): string {
  const stats = lstatSync(location, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_REPORT_BYTES ? readFileSync(location, "utf8") : "";
}
