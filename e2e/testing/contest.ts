import { folderOf } from "./ojpack.ts";
import { c, GRAMMAR, PLAN, SUM } from "./sum.ts";

export const PRODUCT = c('printf("%ld\\n", a * b)');

/** The problems sum and mul in contest/, with limits from contest.yaml, and whatever else is given. */
export function contestWith(settings = "", files = {}) {
  const problem = (name, reference) => ({
    [`contest/${name}/problem.yaml`]: `name: ${name}\nreference: solutions/reference.c\n${PLAN}`,
    [`contest/${name}/statement/en.md`]: "Read $a$ and $b$.\n",
    [`contest/${name}/solutions/reference.c`]: reference,
    [`contest/${name}/validators/input.ts`]: GRAMMAR,
  });
  const head = "name: Mock\nproblems: [sum, mul]\nlimits: { time: 1 s, memory: 64 MB }\n";
  return folderOf({
    "contest/contest.yaml": head + settings,
    ...problem("sum", SUM),
    ...problem("mul", PRODUCT),
    ...files,
  });
}

/** Each row as "rank name total". */
export function rowsOf({ ranking }) {
  return ranking.map(({ rank, contestant, total }) => `${rank} ${contestant} ${total}`);
}
