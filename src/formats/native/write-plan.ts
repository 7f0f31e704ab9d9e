import { posix } from "node:path";
import type { OutputFile, PackedProblem, PackedProgram, PackedTest } from "../../model/packed.ts";
import { naturalOrder, shortName, stemOf } from "../names.ts";
import { UniqueNames } from "../writing/naming.ts";
import { shellLine } from "../writing/scripts.ts";
import { testName } from "./identity.ts";
import type { ProgramPlacer } from "./write-programs.ts";
import { stated } from "./write-settings.ts";

export interface WrittenPlan {
  /** By group, as `tests` and `groups` hold them. */
  entries: Map<string, unknown[]>;
  groups: Map<string, object>;
  files: OutputFile[];
  /** By group: the tests that are stored in it. */
  members: Map<string, PackedTest[]>;
  /** A group's new name, by its old one. */
  renamed: Map<string, string>;
}

export function writePlan(problem: PackedProblem, placer: ProgramPlacer): WrittenPlan {
  const { tests, subtasks } = problem;
  const groupNames = new UniqueNames();
  const renamed = new Map<string, string>();
  const rename = (group: string): string => {
    const name = renamed.get(group) ?? groupNames.claim(shortName(group.replace(/^secret\//, "")));
    renamed.set(group, name);
    return name;
  };
  // Without scores, a folder of tests is still a group, and may have its own validator flags.
  const groupOf = ({ name, group }: PackedTest): string =>
    rename(subtasks.length === 0 && group === "secret" ? posix.dirname(name) : group);
  const originals = findOriginals(problem);
  const members = new Map<string, PackedTest[]>();
  const stems = new Map<PackedTest, string>();
  const taken = new UniqueNames();
  for (const test of tests.filter((test) => !originals.has(test))) {
    const group = groupOf(test);
    const prefix = testName(group, "");
    const bare = posix.basename(test.name).replace(`${group}-`, (found, at) => (at === 0 ? "" : found));
    stems.set(test, taken.claim(prefix + shortName(bare)).slice(prefix.length));
    if (!members.has(group)) members.set(group, []);
    members.get(group)?.push(test);
  }

  const groups = new Map<string, object>([...members.keys()].map((name) => [name, {}]));
  for (const { name, points, aggregation, tests: counted, prerequisites } of subtasks) {
    const own = rename(name);
    const borrowed = new Set(
      counted.map((test) => originals.get(test) ?? test).filter((test) => groupOf(test) !== own),
    );
    const isWhole = (group: string): boolean => members.get(group)?.every((test) => borrowed.has(test)) ?? false;
    const whole = new Set([...members.keys()].filter(isWhole));
    const single = [...borrowed].filter((test) => !whole.has(groupOf(test)));
    const direct = prerequisites.filter((one) => !prerequisites.some((other) => other.prerequisites.includes(one)));
    groups.set(own, {
      points: points || undefined,
      aggregation:
        problem.isOutputOnly || aggregation === "sum" || (aggregation === "all" && problem.credit)
          ? aggregation
          : undefined,
      include: [...whole, ...single.map((test) => testName(groupOf(test), stems.get(test) as string))],
      depends_on: direct.map((other) => rename(other.name)),
    });
  }

  const files: OutputFile[] = [];
  const generators = new Map<PackedProgram, string>();
  const sums = new Set(subtasks.filter(({ aggregation }) => aggregation === "sum").map(({ name }) => name));
  const entryOf = (group: string, test: PackedTest): Map<string, unknown> => {
    const { call, description, isTidy } = test;
    const [name, points] = [stems.get(test), sums.has(test.group) ? test.points : undefined];
    if (call && !call.args.some((arg) => arg.includes("{{"))) {
      const path =
        generators.get(call.program) ??
        placer.place(call.program, `generators/${shortName(stemOf(call.program.path))}`);
      generators.set(call.program, path);
      return stated({ name, generate: shellLine([posix.basename(path), ...call.args]), description, points });
    }
    const stem = `generators/manual/${group}/${name}`;
    files.push({ path: `${stem}.in`, content: test.input }, { path: `${stem}.ans`, content: test.answer });
    return stated({ files: `${stem}.in`, raw: isTidy ? undefined : true, description, points });
  };
  const entries = [...members].map(([group, own]): [string, unknown[]] => [
    group,
    folded(
      group,
      own.map((test) => entryOf(group, test)),
    ),
  ]);
  return { entries: new Map(entries), groups, files, members, renamed };
}

/** ICPC packages share a test between subtasks by repeating it. Maps each repeat to its original. */
function findOriginals({ subtasks, format }: PackedProblem): Map<PackedTest, PackedTest> {
  const originals = new Map<PackedTest, PackedTest>();
  const firsts = new Map<string, PackedTest>();
  for (const { tests } of format.startsWith("icpc") ? subtasks : []) {
    const seen = new Set<string>();
    for (const test of tests) {
      const key = `${test.input.hash} ${test.answer.hash}`;
      const first = firsts.get(key);
      if (!first) firsts.set(key, test);
      else if (!seen.has(key) && first !== test) originals.set(test, first);
      seen.add(key);
    }
  }
  return originals;
}

/** One glob for entries that differ only in their files, where it finds them in the same order. */
function folded(group: string, entries: Map<string, unknown>[]): unknown[] {
  const paths = entries.map((entry) => String(entry.get("files")));
  const globbed = entries.map((entry) => new Map(entry).set("files", `generators/manual/${group}/*.in`));
  const isAlike = new Set(globbed.map((entry) => JSON.stringify([...entry]))).size === 1;
  const isOrdered = naturalOrder(paths, String).every((path, index) => path === paths[index]);
  return isAlike && isOrdered && entries[0]?.has("files") ? globbed.slice(0, 1) : entries;
}
