import type { Dictionary } from "../../../authoring/explore/edits.ts";
import { withSize } from "../../../authoring/explore/fit-size.ts";
import type { Quantity } from "../../../authoring/explore/quantity.ts";
import type { Variation } from "../../../authoring/explore/vary.ts";
import type { Validator } from "../../../judge/jury/validator.ts";
import type { Candidate, InputContext } from "../candidate.ts";
import { contentOf, grammarMakers, warnOfFailedDraw } from "../from-grammar.ts";
import type { InputMaker } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";

/** Asks a grammar for inputs of one context. */
export class GrammarInputs {
  readonly quantities: Quantity[];
  readonly #grammar: Validator;
  readonly #context: InputContext;
  readonly #dictionary: Dictionary;

  private constructor(grammar: Validator, context: InputContext, dictionary: Dictionary, quantities: Quantity[]) {
    this.quantities = quantities;
    this.#grammar = grammar;
    this.#context = context;
    this.#dictionary = dictionary;
  }

  static async open(
    runner: SearchRunner,
    grammar: Validator,
    context: InputContext,
    dictionary: Dictionary,
  ): Promise<GrammarInputs> {
    const reply = await (await grammar.program.worker()).quantities(context.rules[0].constants);
    if (!reply.ok) warnOfFailedDraw(runner, grammar, reply);
    // A pin cannot spell every name, and the plan would expand braces in it.
    const quantities = (reply.ok ? reply.value : []).filter(({ name }) => !/=|\{\{|^--/.test(name));
    return new GrammarInputs(grammar, context, dictionary, quantities);
  }

  /** Draws with no pins. Other validators have not seen them. */
  plainMakers(seed: number): InputMaker[] {
    return grammarMakers(this.#grammar, this.#context, seed);
  }

  /** For each variation, its input if there is one, it is wanted, and every validator accepts it. */
  async make(
    runner: SearchRunner,
    variations: Variation[],
    isWanted: (candidate: Candidate) => boolean = () => true,
  ): Promise<(Candidate | undefined)[]> {
    const { program } = this.#grammar;
    const context = this.#context;
    runner.clock.check();
    const request = { variations, dictionary: this.#dictionary, constants: context.rules[0].constants };
    const reply = await (await program.worker()).vary(request, runner.clock.signal);
    runner.clock.check();
    if (!reply.ok) warnOfFailedDraw(runner, this.#grammar, reply);
    const made: (Candidate | undefined)[] = variations.map(() => undefined);
    for (const drawn of reply.ok ? reply.value : []) {
      const [place = 0, size = 0, loosened] = (drawn.name ?? "").split(" ").map(Number);
      const variation = variations[place];
      const input = contentOf(runner, drawn);
      const candidate: Candidate = {
        input,
        context,
        origin: variation && "input" in variation ? "a change to an earlier input" : "the grammar's example",
      };
      if (variation && "args" in variation) {
        candidate.call = {
          command: [program.path, ...withSize(variation.args, size)],
          seed: variation.seed,
          heldTo: size < Infinity ? size : undefined,
          isLoosened: loosened === 1,
        };
        candidate.origin = `an input drawn from the grammar with ${candidate.call.command.slice(1).join(" ")}`;
      }
      if (variation && isWanted(candidate)) made[place] = candidate;
    }
    const wanted = made.filter((one) => one !== undefined);
    const valid = new Set(await runner.validAmong(wanted, this.#grammar));
    return made.map((one) => (one && valid.has(one) ? one : undefined));
  }
}
