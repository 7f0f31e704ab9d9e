import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, ojpack, REPOSITORY } from "./testing/ojpack.ts";

const EXAMPLES = join(REPOSITORY, "examples");

/** Why each of an example's solutions fails, where one does. */
const FAILURES = {
  "card-trick": { "keeps_a_note.c": /^WA sample\/1: pass 2: hand 1: the hidden card is 47/ },
  couriers: {
    "breadth_first.cpp": /^WA sample\/1/,
    "lost_ties.cpp": /^WA secret\/unit-random/,
    "overflow.cpp": /^WA secret\/unit-path/,
    "quadratic.cpp": /^TLE secret\/unit-random/,
  },
  delivery: {
    "nearest.c": /^WA secret\/village: the length is \d+, and the jury's \d+/,
    "stays_home.c": /^WA sample\/1: a house is visited twice/,
  },
  "gift-card": {
    "all_pairs.ts": /^TLE secret\/large-one-pair/,
    "same_gift.cpp": /^WA sample\/2: gift 2 is bought twice/,
    "sorted_places.cpp": /^WA sample\/1: gifts 1 and 4 cost 9, not 10/,
  },
  "heavy-coin": {
    "halves.cpp": /^WA secret\/large-first: more than 19 weighings/,
    "no_flush.c": /^TLE secret\/small-example.*waiting/,
  },
  "running-median": {
    "reads_ahead.py": /^WA sample\/1/,
    "upper_median.py": /^WA sample\/1/,
  },
  queens: { "even_then_odd.c": /^WA secret\/2: the queens in rows \d and \d attack/ },
  ribbons: {
    "piece_by_piece.cpp": /^TLE secret\/large-many-pieces/,
    "stops_early.cpp": /^WA sample\/1/,
    "two_places.cpp": /^WA sample\/1/,
  },
};

const names = readdirSync(EXAMPLES, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);

test.each(names)("the example %s builds without a warning", async (name) => {
  const [source, cwd] = [join(EXAMPLES, name), folderOf({}, name)];
  cpSync(source, cwd, { recursive: true, filter: (path) => path !== join(source, "tests") });
  const { diagnostics, exitCode, solutions, timeLimits } = await ojpack(["build", "--strict"], { cwd });
  expect({ diagnostics, exitCode }).toEqual({ diagnostics: [], exitCode: 0 });
  // One that merely waits bounds no time limit. In gift-card, the slow solution is the oracle too.
  expect(timeLimits.belowMs > timeLimits.aboveMs).toBe(["couriers", "gift-card", "ribbons"].includes(name));

  const expected = Object.fromEntries(
    Object.entries(FAILURES[name]).map(([file, reason]) => [file, expect.stringMatching(reason)]),
  );
  const failures = solutions.filter(({ verdict }) => verdict !== "AC");
  expect(
    Object.fromEntries(failures.map(({ path, verdict, message }) => [basename(path), `${verdict} ${message}`])),
  ).toEqual(expected);
});
