/** Work that goes on in steps. */
export interface Activity {
  /** Its part of the time, against the others' weights. */
  weight(): number;
  /** How many of its steps may run at once. */
  width: number;
  /** False once it has nothing more to do. */
  step(): Promise<boolean>;
}

/** Runs up to `jobs` steps at once, always of the activity that has had least of its time, until all have ended. */
export async function shareTime(jobs: number, activities: Activity[], now = Date.now): Promise<void> {
  // `ms` adds each step's end and subtracts its start, so a running step counts once the present time is added.
  const accounts = activities.map((activity) => ({ activity, ms: 0, running: 0, hasEnded: false }));
  type Account = (typeof accounts)[number];
  const rank = ({ activity, ms, running }: Account): number => (ms + running * now()) / activity.weight();
  const pick = (): Account | undefined =>
    accounts
      .filter(({ activity, running, hasEnded }) => !hasEnded && running < activity.width)
      .sort((a, b) => rank(a) - rank(b))[0];
  const work = async (): Promise<void> => {
    for (let account = pick(); account; account = pick()) {
      account.running++;
      account.ms -= now();
      if (!(await account.activity.step())) account.hasEnded = true;
      account.ms += now();
      account.running--;
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
}
