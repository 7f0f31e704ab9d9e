import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Cache } from "../../cache/cache.ts";
import { temporaryFolder } from "../../cache/testing/temporary.ts";
import { scoreGroups } from "../../judge/scoring.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { writeTree } from "../../workflows/export/write-tree.ts";
import { readPackage } from "../read.ts";
import { FORMATS } from "../table.ts";

const subtaskShapes = fc.array(
  fc.record({ size: fc.integer({ min: 1, max: 3 }), share: fc.integer({ min: 1, max: 8 }), sums: fc.boolean() }),
  { minLength: 1, maxLength: 3 },
);

/** A last subtask of one test makes the total 100. */
function packed(shapes, limits, blobs) {
  const tests = [];
  const rest = 100 - shapes.reduce((total, { size, share }) => total + size * share, 0);
  const subtasks = [...shapes, { size: 1, share: rest }].map(({ size, share, sums }, index) => {
    const own = Array.from({ length: size }, (_, place) => {
      const [input, answer] = ["]]> 中", "<&"].map((text) => blobs.put(Buffer.from(`${index} ${place} ${text}\n`)));
      return { name: `secret/${index}-${place}`, group: `g${index}`, input, answer, constants: {} };
    });
    tests.push(...own);
    return {
      name: `g${index}`,
      points: size * share,
      aggregation: sums ? "sum" : "min",
      tests: own,
      prerequisites: [],
    };
  });
  const empty = { solutions: [], includes: [], attachments: [], statements: [], io: {}, languages: {} };
  return { ...empty, names: { "": "Sum" }, shortName: "sum", limits, tests, subtasks, comparison: { by: "tokens" } };
}

const readFps = (root) => readPackage(join(root, "sum.xml"), { scratch: { folder: temporaryFolder } });

const textOf = ({ input, answer }) => [input, answer].map(({ location }) => readFileSync(location, "utf8")).join("");

test.each([
  ["hydro", (root) => readPackage(join(root, "sum"))],
  ["luogu", readPackage],
  ["fps", readFps],
])("%s keeps tests, limits and scores through export and import", async (format, read) => {
  const { blobs } = new Cache(temporaryFolder());
  const { write } = FORMATS.find(({ id }) => id === format).writer;
  const limit = fc.integer({ min: 1, max: 5000 });
  let compared = 0;
  const keeps = fc.asyncProperty(subtaskShapes, limit, limit, async (shapes, timeMs, megabytes) => {
    const original = packed(shapes, { timeMs, memoryKiB: megabytes * 1024 }, blobs);
    const root = temporaryFolder();
    await writeTree(root, (await write(original, { warn() {} })).files);
    const { problem, diagnostics } = await read(root);
    // Luogu's file cannot say how a subtask is scored.
    fc.pre(format !== "luogu" || diagnostics[0]?.code !== "unknown-scoring");
    expect(problem.limits).toEqual(original.limits);
    expect(problem.plan.map(textOf)).toEqual(original.tests.map(textOf));
    for (const [index, failed] of original.tests.entries()) {
      const { points, aggregation, tests } = original.subtasks.find((subtask) => subtask.tests.includes(failed));
      const results = problem.plan.map(({ name }, at) => ({ name, verdict: at === index ? "WA" : "AC" }));
      const groups = scoreGroups(problem, new TestSets(problem, problem.plan), results);
      const lost = aggregation === "sum" ? points / tests.length : points;
      expect(groups.reduce((total, { score }) => total + score, 0)).toBe(100 - lost);
    }
    compared++;
  });
  await fc.assert(keeps, { seed: 20270102, numRuns: 20 });
  expect(compared).toBe(20);
});
