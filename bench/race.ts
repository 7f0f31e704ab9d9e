import type { Bench, Floor, Result } from "./bench.ts";
import { alternate, duration, medianOf } from "./figures.ts";
import { type Call, Stopped } from "./process.ts";
import type { Tool } from "./tools/tool.ts";

/** Gives seconds. The patience is for the timed part alone. */
export type Job = (tool: Tool, patience: Pick<Call, "patienceSeconds">) => Promise<number>;

interface Heat {
  /** In seconds, for those that finished. */
  times: Map<Tool, number>;
  dropped: string[];
}

/** Finds the fastest peer at a job by one run of each. Then it, ojpack and the floor take turns. */
export async function race(bench: Bench, job: Job, floor?: Floor, rounds = bench.repeat): Promise<Result> {
  const { times, dropped } = await runHeat(bench, job);
  const [[rival] = [], ...slower] = [...times].sort(([, a], [, b]) => a - b);
  const timeOurs = (): Promise<number> => job(bench.ojpack, {});
  if (!rival) return { ours: duration(await medianOf(rounds, timeOurs)), against: dropped.join(", ") };
  const [ours, theirs, least] = await alternate(
    rounds,
    timeOurs,
    () => job(rival, {}),
    async () => (await floor?.measure()) ?? 0,
  );
  const finishers = [[rival, theirs] as const, ...slower].map(([{ name }, seconds]) => `${name} ${duration(seconds)}`);
  return {
    ours: duration(ours),
    against: [...finishers, ...dropped].join(", "),
    figure: theirs / ours,
    floor: floor && { description: `${floor.name} ${duration(least)}`, figure: theirs / least },
  };
}

async function runHeat({ peers, patienceSeconds: leastPatience }: Bench, job: Job): Promise<Heat> {
  const heat: Heat = { times: new Map(), dropped: [] };
  for (const peer of peers) {
    const patienceSeconds = heat.times.size > 0 ? Math.max(Math.min(...heat.times.values()), leastPatience) : undefined;
    try {
      heat.times.set(peer, await job(peer, { patienceSeconds }));
    } catch (cause) {
      const isBeaten = cause instanceof Stopped && patienceSeconds;
      if (!isBeaten) console.error(`${peer.name} failed: ${cause}`);
      heat.dropped.push(`${peer.name} ${isBeaten ? `over ${duration(patienceSeconds)}` : "failed"}`);
    }
  }
  return heat;
}
