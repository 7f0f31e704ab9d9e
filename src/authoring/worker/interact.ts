import { readFileSync, readSync, writeFileSync } from "node:fs";
import type { Constants } from "../definitions.ts";
import { readPass, writeNextPass } from "../judging/pass-folder.ts";
import { type Channel, runInteractor } from "../judging/rulings.ts";
import { Printer } from "../text/printer.ts";
import { expectKind, explain, loadDefinition } from "./load.ts";
import { divert, writeAll } from "./streams.ts";

const MOST_NOTES = 4096;

/** The solution, on standard input and output. */
export const STANDARD_CHANNEL: Channel = {
  receive: (buffer, offset) => readSync(0, buffer, offset, buffer.length - offset, null),
  transmit(bytes) {
    try {
      writeAll(1, bytes);
    } catch (thrown) {
      // The solution may exit just before or just after a last line is sent. If it exited too early, the next read
      // notices.
      if ((thrown as NodeJS.ErrnoException).code !== "EPIPE") throw thrown;
    }
  },
};

/** Behaves as a testlib interactor, and gives its exit code. `folder` lasts through the passes. */
export function interact(
  bundle: string,
  constants: Constants,
  [input, tout, answer]: string[],
  folder?: string,
): number {
  const sent = new Printer();
  const notes = new Printer();
  divert("stdout", (bytes) => sent.text(bytes));
  // The verdict must come first on standard error.
  divert("stderr", (bytes) => notes.length < MOST_NOTES && notes.text(bytes));
  const quit = (code: number, words: string): number => {
    writeAll(2, Buffer.concat([Buffer.from(`${words}\n`), notes.bytes()]));
    return code;
  };
  try {
    const interactor = expectKind(loadDefinition(bundle), "interactor");
    const files = {
      ...readPass(readFileSync(input as string), folder),
      answer: answer ? readFileSync(answer) : Buffer.alloc(0),
    };
    const { accepted, fraction, message, recorded, next } = runInteractor(
      interactor,
      files,
      constants,
      STANDARD_CHANNEL,
      sent,
    );
    if (next) writeNextPass(next, files, folder);
    else if (tout) writeFileSync(tout, recorded);
    if (fraction) return quit(7, `points ${fraction} ${message}`);
    return accepted ? quit(0, `ok ${message}`) : quit(1, `wrong answer ${message}`);
  } catch (thrown) {
    const { message, file, line } = explain(thrown, bundle);
    return quit(3, `FAIL ${file ? `${file}:${line}: ` : ""}${message}`);
  }
}
