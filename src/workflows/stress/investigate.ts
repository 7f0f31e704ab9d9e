import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { StressResult } from "../../model/documents.ts";
import type { OpenPackage } from "../open-package.ts";
import { type InputContext, isWidest, type KnownInputs } from "../search/candidate.ts";
import { openGuide } from "../search/explore/guide.ts";
import type { OpenGuide } from "../search/explore/makers.ts";
import { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Confirmation, confirm } from "./confirm.ts";
import { FailureSearch, type Finding } from "./failure-search.ts";
import { GeneratorSource } from "./generator-source.ts";
import type { GivenGenerator } from "./given-generator.ts";
import { KeptFinding } from "./kept-finding.ts";
import { PaceMeter } from "./pace.ts";
import type { SolverWithLimits, TrustedSolutions } from "./trusted-solutions.ts";

/** Passing fewer distinct inputs than this proves nothing about a solution. */
const FEWEST_INPUTS = 20;

/** The guide is stopped after this time. To steer the search, it is enough to know that an input is this slow. */
const GUIDE_TIME_MS = 400;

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
  const { suspect, trusted, generator } = parties;
  const meter = new PaceMeter(opened.services.cache, suspect, trusted.fastest);
  const search = new FailureSearch(suspect, trusted.fastest, meter, (runs) =>
    opened.progress.note(`searching: ${runs} inputs tried`),
  );
  const found = await (generator
    ? searchGenerated(opened, runner, search, { ...parties, generator }, plan)
    : search.run(
        runner,
        plan.inputs.stored,
        new InputSource(runner, plan.inputs, plan.seed, guideOf(opened, parties, meter, plan.inputs)),
      ));
  const searched = { runs: search.runs, against: trusted.fastest?.path };
  if (!found) return { ...searched, doubt: findDoubt(runner, search, parties) };
  const confirmation = await confirm(runner, found, suspect, trusted);
  if (confirmation.kind !== "overturned") return { ...searched, finding: { found, confirmation } };
  if (confirmation.warning) runner.warn(confirmation.warning);
  return investigate(opened, runner, { ...parties, trusted: { ...trusted, fastest: trusted.authority } }, plan);
}

/** Opens a guide once, and only when it is needed: most faults show before that. */
function guideOf(opened: OpenPackage, { suspect, trusted }: Parties, meter: PaceMeter, inputs: KnownInputs): OpenGuide {
  const open: OpenGuide = async () => {
    const { pace, slower } = meter.read();
    const chosen = (pace !== "quick" && slower === "suspect" && trusted.fastest) || suspect;
    const { program, executable, limits } = chosen;
    const brief = { ...limits, timeMs: Math.min(limits.timeMs, GUIDE_TIME_MS) };
    const guide = await openGuide(opened, { program, executable, limits: brief }, inputs);
    return { guide, isStandIn: chosen !== suspect };
  };
  let opening: ReturnType<OpenGuide> | undefined;
  return () => (opening ??= open());
}

async function searchGenerated(
  { services }: OpenPackage,
  runner: SearchRunner,
  search: FailureSearch,
  { suspect, generator }: Required<Parties>,
  { inputs: { stored, contexts }, seed, timeMs }: SearchPlan,
): Promise<Finding | undefined> {
  const context = (contexts.findLast((one) => isWidest(one, contexts)) ?? contexts[0]) as InputContext;
  const kept = new KeptFinding(services.cache, [generator.id, suspect.path, context, seed, timeMs]);
  const earlier = kept.recall(context);
  const again =
    earlier && (await runner.clock.within(() => runner.isValid(earlier))) && (await search.retry(runner, earlier));
  if (again) return again;
  const source = new GeneratorSource(generator, context, seed);
  const found = await search.run(runner, stored, source);
  if (found && !found.candidate.test && (!source.isRepeatable || runner.clock.expired)) kept.keep(found.candidate);
  return found;
}

function findDoubt(
  runner: SearchRunner,
  search: FailureSearch,
  { suspect, generator }: Parties,
): Diagnostic | undefined {
  const count = generator ? search.newRuns : search.runs;
  const learntNothing = (code: string, cause: string): Diagnostic =>
    error(code, `the search learnt nothing: ${cause}`, { file: suspect.path });
  if (count >= FEWEST_INPUTS) {
    const cause = "both solutions printed nothing on every input. Do they use files in place of the standard streams?";
    return search.sawOutput || !runner.usesStreams ? undefined : learntNothing("no-output", cause);
  }
  const noMore = generator
    ? `${generator.path} gave no other that could be used. Does it seed its random numbers?`
    : "the package gave no other that could be used. Add a grammar, or pass --generator FILE";
  const cause = runner.clock.expired ? "the time ran out; raise --time" : noMore;
  if (count === 0)
    return learntNothing("nothing-tried", `it finished no input, and ${cause.replace("no other", "none")}`);
  return learntNothing("few-inputs", `it tried only ${count} distinct input${count > 1 ? "s" : ""}, and ${cause}`);
}
