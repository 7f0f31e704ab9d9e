import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { StressResult } from "../../model/documents.ts";
import type { OpenPackage } from "../open-package.ts";
import { type InputContext, isWidest, type KnownInputs } from "../search/candidate.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Confirmation, confirm } from "./confirm.ts";
import { FailureSearch } from "./failure-search.ts";
import { GeneratorSource } from "./generator-source.ts";
import type { GivenGenerator } from "./given-generator.ts";
import { KeptFinding } from "./kept-finding.ts";
import { PaceMeter } from "./pace.ts";
import { packageSources } from "./package-sources.ts";
import { type Finding, shrinkFinding, Trials } from "./trials.ts";
import type { SolverWithLimits, TrustedSolutions } from "./trusted-solutions.ts";

/** Passing fewer distinct inputs than this proves nothing about a solution. */
const FEWEST_INPUTS = 20;

/** The programs that take part in a search. */
export interface Parties {
  suspect: SolverWithLimits;
  trusted: TrustedSolutions;
  /** Where set, all new inputs come from it. */
  generator?: GivenGenerator;
}

interface SearchPlan {
  inputs: KnownInputs;
  seed: number;
  timeMs: number;
}

type Investigation = Pick<StressResult, "runs" | "against"> & {
  finding?: { found: Finding; confirmation: Exclude<Confirmation, { kind: "overturned" }> };
  /** Why a search that finds nothing proves nothing. */
  doubt?: Diagnostic;
};

/** Where the fastest solution proves wrong, the search starts again with the authority in its place. */
export async function investigate(
  opened: OpenPackage,
  runner: SearchRunner,
  parties: Parties,
  plan: SearchPlan,
): Promise<Investigation> {
  const { suspect, trusted } = parties;
  const meter = new PaceMeter(opened.services.cache, suspect, trusted.fastest);
  const trials = new Trials(suspect, trusted.fastest, plan.inputs.stored, meter, (runs) =>
    opened.progress.note(`searching: ${runs} inputs tried`),
  );
  const found = await find(opened, runner, parties, plan, { trials, meter });
  const searched = { runs: trials.runs, against: trusted.fastest?.path };
  if (!found) return { ...searched, doubt: findDoubt(runner, trials, parties) };
  const confirmation = await confirm(runner, found, suspect, trusted);
  if (confirmation.kind !== "overturned") return { ...searched, finding: { found, confirmation } };
  if (confirmation.warning) runner.warn(confirmation.warning);
  return investigate(opened, runner, { ...parties, trusted: { ...trusted, fastest: trusted.authority } }, plan);
}

/** Tries first what the same command has found before. */
async function find(
  opened: OpenPackage,
  runner: SearchRunner,
  parties: Parties,
  plan: SearchPlan,
  { trials, meter }: { trials: Trials; meter: PaceMeter },
): Promise<Finding | undefined> {
  const { suspect, trusted, generator } = parties;
  const { inputs, seed, timeMs } = plan;
  const { stored, contexts } = inputs;
  const command = generator ? [generator.id, suspect.path] : [suspect.executable.id, trusted.fastest?.path];
  const kept = new KeptFinding(opened.services.cache, [command, contexts, seed, timeMs]);
  const again = await kept.retry(runner, trials, [...contexts, ...stored.map(({ context }) => context)]);
  if (again) return again;

  const context = (contexts.findLast((one) => isWidest(one, contexts)) ?? contexts[0]) as InputContext;
  const generated = generator && new GeneratorSource(generator, context, seed);
  const search = new FailureSearch(trials, meter);
  const first = await search.run(runner, stored, (searching) => {
    const sources = generated
      ? { small: generated, large: [] }
      : packageSources(opened, searching, parties, plan, meter);
    return trusted.fastest && sources;
  });
  const found = first && trusted.fastest ? await shrinkFinding(runner, trials, first) : first;
  const followsFromSeed = !search.isTimed && generated?.isRepeatable !== false && !runner.clock.expired;
  if (found && !found.candidate.test && !followsFromSeed) kept.keep(found);
  return found;
}

function findDoubt(runner: SearchRunner, trials: Trials, { suspect, generator }: Parties): Diagnostic | undefined {
  const count = generator ? trials.newRuns : trials.runs;
  const learntNothing = (code: string, cause: string): Diagnostic =>
    error(code, `the search learnt nothing: ${cause}`, { file: suspect.path });
  if (count >= FEWEST_INPUTS) {
    const cause = "both solutions printed nothing on every input. Do they use files in place of the standard streams?";
    return trials.sawOutput || !runner.usesStreams ? undefined : learntNothing("no-output", cause);
  }
  const noMore = generator
    ? `${generator.path} gave no other that could be used. Does it seed its random numbers?`
    : "the package gave no other that could be used. Add a grammar, or pass --generator FILE";
  const cause = runner.clock.expired ? "the time ran out; raise --time" : noMore;
  if (count === 0)
    return learntNothing("nothing-tried", `it finished no input, and ${cause.replace("no other", "none")}`);
  return learntNothing("few-inputs", `it tried only ${count} distinct input${count > 1 ? "s" : ""}, and ${cause}`);
}
