import type { OpenPackage } from "../open-package.ts";
import { isWidest, type KnownInputs } from "../search/candidate.ts";
import { openChangeable } from "../search/changed-copy.ts";
import type { Pace } from "../search/effort.ts";
import { openGuide } from "../search/explore/guide.ts";
import { type ChosenGuide, GuidedSearch } from "../search/explore/guided-search.ts";
import { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { Sources } from "./failure-search.ts";
import { LargeSource } from "./large-source.ts";
import type { PaceMeter, Side } from "./pace.ts";
import type { SolverWithLimits, TrustedSolutions } from "./trusted-solutions.ts";

/** The guide is stopped after this time. To steer the search, it is enough to know that an input is this slow. */
const GUIDE_TIME_MS = 400;
/** A guide that is much quicker than the other solution tries this many inputs for each that both get. */
const TRIES_OF_FAST_GUIDE = 16;

/** New inputs from a package's grammar, generators and tests. */
export function packageSources(
  opened: OpenPackage,
  runner: SearchRunner,
  { suspect, trusted }: { suspect: SolverWithLimits; trusted: TrustedSolutions },
  { inputs, seed }: { inputs: KnownInputs; seed: number },
  meter: PaceMeter,
): Sources {
  const { grammar } = runner;
  if (!grammar) return { small: new InputSource(runner, inputs, seed, { followsTime: true }), large: [] };
  const choose = async (place: number): Promise<ChosenGuide | undefined> => {
    const { pace, slower, isLopsided } = meter.read();
    const chosen = guidesOf(suspect, trusted.fastest, pace, slower)[place];
    if (!chosen) return undefined;
    const { program, executable, limits } = chosen;
    const brief = { ...limits, timeMs: Math.min(limits.timeMs, GUIDE_TIME_MS) };
    const guide = await openGuide(opened, { program, executable, limits: brief }, inputs);
    return { guide, isSuspect: chosen === suspect, tries: isLopsided && place === 0 ? TRIES_OF_FAST_GUIDE : 1 };
  };
  const widest = inputs.contexts.filter((context) => isWidest(context, inputs.contexts));
  const searches = (["guided", "second guide"] as const).map((scale, place) => {
    let chosen: ReturnType<typeof choose> | undefined;
    const start = { scale, openGuide: () => (chosen ??= choose(place)), stored: inputs.stored, seed: seed + place };
    return widest.map((context) => new GuidedSearch(runner, grammar, context, start));
  });
  const changeable = openChangeable(opened, suspect.program);
  const contestants = changeable && trusted.fastest && { suspect, trusted: trusted.fastest, changeable, meter };
  return {
    small: new InputSource(runner, inputs, seed, { guided: searches.flat(), followsTime: true }),
    large: widest.map((context, place) => {
      const guided = searches.map((ofScale) => ofScale[place]) as [GuidedSearch, GuidedSearch];
      return new LargeSource({ grammar, context, guided, contestants, seed, limitMs: suspect.limits.timeMs });
    }),
  };
}

/**
 * The quicker solution first. The suspect's branches show its own special cases, and the other's show those that it has
 * forgotten. A slow solution is no second guide, since each of its inputs would cost twice.
 */
function guidesOf(
  suspect: SolverWithLimits,
  trusted: SolverWithLimits | undefined,
  pace: Pace,
  slower: Side,
): SolverWithLimits[] {
  const both = trusted && trusted.executable.id !== suspect.executable.id ? [suspect, trusted] : [suspect];
  if (pace !== "quick" && slower === "suspect") both.reverse();
  return both.slice(0, pace === "quick" || pace === "ordinary" ? 2 : 1);
}
