import type { Constants, ModuleDefinition } from "../definitions.ts";
import { Inputs, type MadeInput } from "../draw/inputs.ts";
import { outsideInputs } from "../draw/outside.ts";
import { findQuantities } from "../explore/quantities.ts";
import type { Quantity } from "../explore/quantity.ts";
import { vary } from "../explore/vary.ts";
import { runGenerator } from "../generate.ts";
import type { Grammar } from "../grammar/grammar.ts";
import { validate } from "../grammar/reader.ts";
import { runChecker } from "../judging/rulings.ts";
import type { ShrinkAttempts } from "../shrink/search.ts";
import { shrink } from "../shrink/shrink.ts";
import { Printer } from "../text/printer.ts";
import { expectKind, explain, loadDefinition } from "./load.ts";
import { divert, readExactly, writeAll } from "./streams.ts";
import { decodePrefix, encodeHead, fromJson, PREFIX_BYTES, type Request, type Response, toJson } from "./wire.ts";

/** Small frames go out together, up to this size, so that the host wakes once for many. */
const GATHERED_BYTES = 2 ** 15;

const unsent = new Printer();

/** Answers requests on standard input, one at a time, until it ends. */
export function serve(bundle: string): void {
  const printed = new Printer();
  divert("stdout", (bytes) => printed.text(bytes));
  let server: Server | undefined;
  for (let frame = receive(); frame; frame = receive()) {
    const missing = new Set<string>();
    if ("constants" in frame.request) frame.request.constants = noting(missing, frame.request.constants);
    try {
      server ??= new Server(loadDefinition(bundle), printed);
      printed.length = 0;
      respond({ is: "value", value: server.answer(frame.request, frame.body) });
    } catch (thrown) {
      const failure = explain(thrown, bundle);
      const hint = missing.size > 0 ? `; problem.yaml has no constant ${[...missing].join(" or ")}` : "";
      respond({ is: "failure", ...failure, message: failure.message + hint });
    }
  }
}

/**
 * Records the missing constants that are read. A misspelt constant is just undefined, and would fail somewhere else.
 */
function noting(missing: Set<string>, constants: Constants): Constants {
  return new Proxy(constants, {
    get(target, name: string) {
      if (typeof name === "string" && name !== "toJSON" && !(name in target)) missing.add(name);
      return target[name];
    },
  });
}

class Server {
  /** By constants. */
  private readonly valueNames = new Map<string, Inputs>();
  private readonly foundQuantities = new Map<Inputs, Quantity[]>();
  private trials: ShrinkAttempts | undefined;

  constructor(
    private readonly definition: ModuleDefinition,
    private readonly printed: Printer,
  ) {}

  answer(request: Request, body: Buffer): unknown {
    const { definition } = this;
    switch (request.op) {
      case "describe":
        return {
          kind: definition.ojpack,
          equivalentTo: "equivalentTo" in definition ? definition.equivalentTo : undefined,
        };
      case "validate":
        return validate(this.grammar(request.constants), body);
      case "validateAll": {
        const grammar = this.grammar(request.constants);
        let end = 0;
        return request.sizes.map((size) => {
          end += size;
          return validate(grammar, body.subarray(end - size, end)).valid;
        });
      }
      case "check": {
        const [inputEnd = 0, outputSize = 0, answerSize = 0] = request.sizes;
        const input = body.subarray(0, inputEnd);
        const output = body.subarray(inputEnd, inputEnd + outputSize);
        const answerEnd = inputEnd + outputSize + answerSize;
        const answer = body.subarray(inputEnd + outputSize, answerEnd);
        const { pass } = request;
        const files = { input, output, answer, pass, passInput: pass ? body.subarray(answerEnd) : undefined };
        const { next, ...outcome } = runChecker(expectKind(definition, "checker"), files, request.constants);
        if (next) sendFiles([{ bytes: next }]);
        return outcome;
      }
      case "generate":
        if (request.twice) for (const _ of this.generate(request));
        return sendFiles(this.generate(request));
      case "draw":
        return sendFiles(this.inputs(request.constants).mixedAll(request.draws));
      case "quantities":
        return this.quantities(request.constants);
      case "vary": {
        const { constants, variations, dictionary } = request;
        return sendFiles(vary(this.inputs(constants), this.quantities(constants), variations, dictionary));
      }
      case "smallest":
        return sendFiles([{ name: "smallest", bytes: this.inputs(request.constants).smallest() }]);
      case "outside":
        return sendFiles(outsideInputs(this.inputs(request.constants)));
      case "shrink":
        this.trials = shrink(this.grammar(request.constants), body);
        return this.offerCandidate(false);
      case "shrinkNext":
        return this.offerCandidate(request.stillFails);
    }
  }

  private generate({ args, seed, constants }: Extract<Request, { op: "generate" }>): Iterable<MadeInput> {
    if (this.definition.ojpack === "input") return [{ bytes: this.inputs(constants).pinned(args, seed) }];
    this.printed.length = 0;
    const call = { args: [...args], seed, constants: { ...constants } };
    return runGenerator(expectKind(this.definition, "generator"), call, () => this.printed.bytes());
  }

  private offerCandidate(lastFailed: boolean): void {
    const next = this.trials?.next(lastFailed);
    if (next && !next.done) sendFiles([{ bytes: next.value }]);
  }

  private grammar(constants: Constants): Grammar {
    return { definition: expectKind(this.definition, "input"), constants };
  }

  private quantities(constants: Constants): Quantity[] {
    const inputs = this.inputs(constants);
    const quantities = this.foundQuantities.get(inputs) ?? findQuantities(inputs);
    this.foundQuantities.set(inputs, quantities);
    return quantities;
  }

  private inputs(constants: Constants): Inputs {
    const key = toJson(constants);
    const inputs = this.valueNames.get(key) ?? new Inputs(this.grammar(constants));
    this.valueNames.set(key, inputs);
    return inputs;
  }
}

function sendFiles(files: Iterable<MadeInput>): void {
  for (const { name, bytes } of files) respond({ is: "file", name }, bytes);
}

function receive(): { request: Request; body: Buffer } | undefined {
  const prefix = readExactly(PREFIX_BYTES);
  const lengths = prefix && decodePrefix(prefix);
  const header = lengths && readExactly(lengths.headerBytes);
  const body = header && readExactly(lengths.bodyBytes);
  return body && { request: fromJson(header.toString()) as Request, body };
}

function respond(response: Response, body: Buffer = Buffer.alloc(0)): void {
  const isSmall = unsent.length + body.length < GATHERED_BYTES;
  unsent.text(encodeHead(response, body.length));
  if (isSmall) unsent.text(body);
  if (isSmall && response.is === "file") return;
  writeAll(1, unsent.bytes());
  unsent.length = 0;
  if (!isSmall) writeAll(1, body);
}
