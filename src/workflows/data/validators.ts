import { type Rules, type Validation, type Validator, validatorOf } from "../../judge/jury/validator.ts";
import type { Services } from "../../judge/services.ts";
import { type Diagnostic, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { Problem } from "../../model/problem.ts";
import type { Turn } from "../../sandbox/spec.ts";
import type { PackagePrograms } from "../package-programs.ts";
import { constantsByGroup } from "./inputs.ts";

export type ValidationFailure = Exclude<Validation, { kind: "valid" }> & { validator: string };

/** All of a package's validators. */
export class Validators {
  readonly all: Validator[];
  readonly #problem: Problem;
  readonly #constantsOf: ReturnType<typeof constantsByGroup>;

  /** Under a lenient policy, a validator that cannot run here is left out. */
  static async open(problem: Problem, programs: PackagePrograms): Promise<StageResult<Validators>> {
    const all: Validator[] = [];
    const skipped: Diagnostic[] = [];
    for (const tool of problem.validators) {
      const compiled = await programs.compile(tool.program, "tool");
      if (compiled.kind !== "ready" && !problem.policy.strict) {
        skipped.push(warning("validator-skipped", `cannot run here: ${compiled.message}`, { file: tool.program.path }));
        continue;
      }
      const { value, diagnostics } = await programs.open(tool);
      if (!value) return { diagnostics };
      all.push(validatorOf(value));
    }
    return { value: new Validators(problem, all), diagnostics: skipped };
  }

  private constructor(problem: Problem, all: Validator[]) {
    this.all = all;
    this.#problem = problem;
    this.#constantsOf = constantsByGroup(problem);
  }

  /** A copy that keeps its results in another cache. */
  using(services: Services): Validators {
    return new Validators(
      this.#problem,
      this.all.map(({ program }) => validatorOf(program.using(services))),
    );
  }

  /**
   * A group's rules. A group that the package does not have gets the arguments of the package's last test, which
   * usually has the widest bounds.
   */
  groupRules(name: string | undefined): Rules {
    const { plan, groups } = this.#problem;
    const group = groups.find((group) => group.name === name);
    const own = group ? plan.find((planned) => planned.group === name) : plan.at(-1);
    // A group may hold nothing but tests that it includes.
    const example = own ?? plan.find((planned) => group?.includes.includes(planned.name));
    return this.rulesOf({ group: name, validatorArgs: group?.validatorArgs ?? example?.validatorArgs });
  }

  /** Grammars take no arguments, so arguments for them are dropped. Rules that differ only in those are then equal. */
  rulesOf({ group, validatorArgs = {} }: { group?: string } & Pick<Rules, "validatorArgs">): Rules {
    const isGrammar = (path: string): boolean =>
      this.all.some(({ program, isGrammar }) => isGrammar && program.path === path);
    const used = Object.entries(validatorArgs).filter(([path]) => !isGrammar(path));
    return {
      constants: this.#constantsOf(group),
      validatorArgs: used.length > 0 ? Object.fromEntries(used) : undefined,
    };
  }

  /** The first validator's failure, or the bounds that the input reaches. */
  async validate(
    input: Content,
    rules: Rules,
    turn?: Turn,
  ): Promise<ValidationFailure | (Validation & { kind: "valid" })> {
    const bounds = [];
    for (const validator of this.all) {
      const result = await validator.validate(input, rules, turn);
      if (result.kind !== "valid") return { ...result, validator: validator.program.path };
      bounds.push(...result.bounds);
    }
    return { kind: "valid", bounds };
  }
}
