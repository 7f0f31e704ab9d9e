import type { CheckerContext, CheckerDefinition, Constants, InteractorDefinition } from "../definitions.ts";
import { type Line, Printer } from "../text/printer.ts";
import { quote } from "../text/quote.ts";
import type { PassFiles } from "./pass-folder.ts";
import { Fault, type Refill, TokenReader } from "./token-reader.ts";

export interface ModuleRuling {
  /** With full credit. */
  accepted: boolean;
  message: string;
  /** Present for partial credit. */
  fraction?: number;
  /** The next pass's input. */
  next?: Buffer;
  beatsJury?: true;
}

type JuryFiles = PassFiles & { answer: Buffer };

export interface Channel {
  receive: Refill;
  transmit(bytes: Buffer): void;
}

const LONGEST_MESSAGE = 1000;
const LONG_WORD = 200;

/** Throws where the jury is at fault. */
export function runChecker(
  checker: CheckerDefinition,
  files: JuryFiles & { output: Buffer },
  constants: Constants,
): ModuleRuling {
  const output = new TokenReader("output", "contestant", files.output);
  return settle((nextPass) => {
    const outcome = interpret(checker.run({ ...juryReaders(files), output, constants, nextPass }));
    if ((outcome.accepted || outcome.fraction) && !output.atEnd())
      output.fail(`extra output: ${quote(output.token())}`);
    return outcome;
  });
}

/** Throws where the jury is at fault. `sent` holds what waits to be transmitted; `recorded` is for the checker. */
export function runInteractor(
  interactor: InteractorDefinition,
  files: JuryFiles,
  constants: Constants,
  channel: Channel,
  sent: Printer = new Printer(),
): ModuleRuling & { recorded: Buffer } {
  const recorded = new Printer();
  const flush = (): void => {
    if (sent.length > 0) channel.transmit(sent.bytes());
    sent.length = 0;
  };
  const output = new TokenReader("solution's output", "contestant", (buffer, offset) => {
    flush();
    return channel.receive(buffer, offset);
  });
  const send = (...values: Line[]): void => sent.line(values);
  const record = (...values: Line[]): void => recorded.line(values);
  const outcome = settle((nextPass) =>
    interpret(interactor.run({ ...juryReaders(files), output, constants, send, record, nextPass })),
  );
  flush();
  if (outcome.beatsJury) throw new Error("only a checker may return beatsJury");
  return { ...outcome, recorded: recorded.bytes() };
}

function juryReaders(files: JuryFiles): Pick<CheckerContext, "input" | "answer" | "pass" | "passInput"> {
  return {
    input: new TokenReader("input", "jury", files.input),
    answer: new TokenReader("answer", "jury", files.answer),
    pass: files.pass ?? 1,
    passInput: new TokenReader("pass's input", "jury", files.passInput ?? files.input),
  };
}

function settle(judge: (nextPass: CheckerContext["nextPass"]) => ModuleRuling): ModuleRuling {
  let outcome: ModuleRuling;
  let next: Printer | undefined;
  try {
    outcome = judge((...values) => {
      next ??= new Printer();
      next.line(values);
    });
  } catch (thrown) {
    if (!(thrown instanceof Fault) || thrown.owner === "jury") throw thrown;
    outcome = { accepted: false, message: thrown.message };
  }
  if (next && outcome.fraction) throw new Error("only the last pass may give a fraction, but this one called nextPass");
  return { ...outcome, message: abridge(outcome.message), ...(next && outcome.accepted && { next: next.bytes() }) };
}

/** An author's message may hold a contestant's token of any length, on which `\S{200,}` would overflow the stack. */
function abridge(message: string): string {
  let short = "";
  for (const [, space, word = ""] of message.matchAll(/(\s*)(\S*)/g)) {
    short += space + (word.length < LONG_WORD ? word : quote(word));
    if (short.length >= LONGEST_MESSAGE) break;
  }
  return short.slice(0, LONGEST_MESSAGE);
}

/** Any unexpected value is refused. Otherwise a returned error message would count as acceptance. */
function interpret(ruling: unknown): ModuleRuling {
  if (ruling === undefined || ruling === true) return { accepted: true, message: "" };
  if (ruling === false) return { accepted: false, message: "wrong answer" };
  const {
    message = "",
    fraction,
    beatsJury,
    ...others
  } = ruling?.constructor === Object ? (ruling as Constants) : { ruling };
  if (Object.keys(others).length > 0) {
    const advice = ruling instanceof Promise ? "it must not be async" : "to reject, call output.fail(message)";
    throw new Error(`the function must return nothing, a boolean or { fraction, message }; ${advice}`);
  }
  if (Object.hasOwn(ruling as object, "fraction") && !(fraction >= 0 && Number.isFinite(fraction))) {
    throw new Error(`partial credit is a number from 0 up, not ${fraction}`);
  }
  const credit = { accepted: !(fraction < 1), ...(fraction > 0 && fraction !== 1 && { fraction }) };
  return { ...credit, message: String(message), ...(beatsJury && { beatsJury: true }) };
}
