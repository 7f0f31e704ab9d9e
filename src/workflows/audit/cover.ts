import { mapBounded } from "../../judge/in-order.ts";
import { shrink } from "../search/shrink.ts";
import { bySize, type Specimen } from "../search/specimen.ts";
import type { ExposedMutant } from "./examiner.ts";
import type { MutantRunner, Probe } from "./mutant-runner.ts";

/** In small inputs. An array that is too small needs a large input however long it is shrunk. */
const SHRINK_BUDGETS = { array: 150, other: 800 };
/** While shrinking, an input is given up once the mutant has run this long, plus this many times the reference's time. */
const GIVE_UP = { afterMs: 200, factor: 10 };

/** An input, and the holes that it closes. */
export interface ClosingInput<Hole> {
  specimen: Specimen;
  holes: Hole[];
}

/** A few shrunk inputs that between them expose every hole. Once the time is up, inputs stay as they were found. */
export async function cover<Hole extends ExposedMutant>(
  runner: MutantRunner,
  holes: Hole[],
): Promise<ClosingInput<Hole>[]> {
  const { clock, engine } = runner.lab;
  const inputs: ClosingInput<Hole>[] = [];
  let open = holes.toSorted(
    (a, b) => Number(isShortArray(a)) - Number(isShortArray(b)) || bySize(a.probe.specimen, b.probe.specimen),
  );
  for (let [first] = open; first; [first] = open) {
    const specimen = await shrinkFor(runner, first);
    const probe = runner.toProbe(specimen);
    const closed = await mapBounded(open, engine.sandbox.jobs + 1, async (hole) => {
      const isKnown = hole === first || hole.probe.specimen.input.hash === specimen.input.hash;
      return isKnown || clock.within(() => exposes(runner, probe, hole));
    });
    inputs.push({ specimen, holes: open.filter((_, place) => closed[place]) });
    open = open.filter((_, place) => !closed[place]);
  }
  return inputs;
}

function isShortArray({ mutant }: ExposedMutant): boolean {
  return mutant.kind === "smaller array";
}

async function shrinkFor(runner: MutantRunner, hole: ExposedMutant): Promise<Specimen> {
  const { specimen } = hole.probe;
  // Shrinking would end where the time-out is least certain.
  if (hole.verdict === "TLE") return specimen;
  const { smaller } = await shrink(
    runner.lab,
    specimen,
    async (lab, smaller) => {
      const own = runner.using(lab);
      return (await exposes(own, own.toProbe(smaller), hole)) || undefined;
    },
    isShortArray(hole) ? SHRINK_BUDGETS.array : SHRINK_BUDGETS.other,
  );
  return smaller?.specimen ?? specimen;
}

async function exposes(runner: MutantRunner, probe: Probe, { executable, verdict }: ExposedMutant): Promise<boolean> {
  const answered = await probe.answered();
  if (!answered) return false;
  if (verdict !== "TLE") {
    // The mutant may loop on many of these inputs. Giving one up only keeps the input that was found.
    const timeMs = Math.min(runner.limits.timeMs, GIVE_UP.afterMs + GIVE_UP.factor * answered.cpuMs);
    const { ruling } = await runner.lab.judge(executable, answered.test, { ...runner.limits, timeMs });
    if (ruling.verdict === "AC" || ruling.verdict === "TLE") return false;
  }
  const run = await runner.run(executable, probe);
  return run !== undefined && runner.showsHole(executable, run);
}
