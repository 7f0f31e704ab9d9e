import { bySize, type Candidate } from "../search/candidate.ts";
import { shrink } from "../search/shrink.ts";
import type { ExposedMutant } from "./examiner.ts";
import type { MutantRun, MutantRunner, Probe } from "./mutant-runner.ts";

/** Counted in small inputs. A too-small array fails only on a large input, so shrinking gains little there. */
const SHRINK_BUDGETS = { array: 150, other: 800 };
/** While shrinking, an input is given up once the mutant has run this long, plus this many times the reference's time. */
const GIVE_UP = { afterMs: 200, factor: 10 };

/** An input, and the holes that it closes. */
export interface ClosingInput<Hole> {
  candidate: Candidate;
  holes: Hole[];
}

/** A few shrunk inputs that between them expose every hole. Once the time is up, inputs stay as they were found. */
export async function cover<Hole extends ExposedMutant>(
  runner: MutantRunner,
  holes: Hole[],
): Promise<ClosingInput<Hole>[]> {
  const { clock, services } = runner.search;
  const inputs: ClosingInput<Hole>[] = [];
  let open = holes.toSorted(
    (a, b) => Number(isShortArray(a)) - Number(isShortArray(b)) || bySize(a.run.test, b.run.test),
  );
  for (let [first] = open; first; [first] = open) {
    const shrunk = await shrinkFor(runner, first);
    const { candidate } = shrunk.probe;
    const probe = runner.toProbe(candidate);
    const closed = await services.sandbox.map(open, async (hole) => {
      if (hole === first) return shrunk;
      return hole.run.test.input.hash === candidate.input.hash
        ? hole.run
        : clock.within(() => exposes(runner, probe, hole));
    });
    inputs.push({
      candidate,
      holes: open.flatMap((hole, place) => (closed[place] ? { ...hole, run: closed[place] } : [])),
    });
    open = open.filter((_, place) => !closed[place]);
  }
  return inputs;
}

function isShortArray({ mutant }: ExposedMutant): boolean {
  return mutant.kind === "smaller array";
}

async function shrinkFor(runner: MutantRunner, hole: ExposedMutant): Promise<MutantRun> {
  const {
    probe: { candidate },
    ruling,
  } = hole.run;
  // A time-out is not shrunk: the result would be only just too slow, and so unreliable.
  if (ruling.verdict === "TLE") return hole.run;
  const { smaller } = await shrink(
    runner.search,
    candidate,
    (search, smaller) => {
      const own = runner.using(search);
      return exposes(own, own.toProbe(smaller), hole);
    },
    isShortArray(hole) ? SHRINK_BUDGETS.array : SHRINK_BUDGETS.other,
  );
  return smaller?.failure ?? hole.run;
}

async function exposes(
  runner: MutantRunner,
  probe: Probe,
  { executable, run: found }: ExposedMutant,
): Promise<MutantRun | undefined> {
  const answered = await probe.answered();
  if (!answered) return undefined;
  if (found.ruling.verdict !== "TLE") {
    // The mutant may loop on many of these inputs. Giving one up only keeps the input that was found.
    const timeMs = Math.min(runner.limits.timeMs, GIVE_UP.afterMs + GIVE_UP.factor * answered.cpuMs);
    const { ruling } = await runner.search.judge(executable, answered.test, { ...runner.limits, timeMs });
    if (ruling.verdict === "AC" || ruling.verdict === "TLE") return undefined;
  }
  const run = await runner.run(executable, probe);
  return run && (await runner.showsHole(executable, run)) ? run : undefined;
}
