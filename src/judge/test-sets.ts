import picomatch from "picomatch";
import { Refusal } from "../model/diagnostic.ts";
import type { Test } from "../model/judgement.ts";
import type { Group, Problem } from "../model/problem.ts";

type Named = Pick<Test, "name" | "group">;

/** Which tests count in a group, or match a glob of test names. */
export class TestSets<Item extends Named = Named> {
  readonly #groups: Map<string, Group>;
  readonly #tests: readonly Item[];
  readonly #members = new Map<string, Item[]>();

  constructor(problem: Problem, tests: readonly Item[]) {
    this.#groups = new Map(problem.groups.map((group) => [group.name, group]));
    this.#tests = tests;
  }

  /** In plan order. A group counts the tests that it includes, too. */
  members(scope: string | undefined): readonly Item[] {
    if (scope === undefined) return this.#tests;
    const members = this.#members.get(scope) ?? this.#tests.filter(this.#matcher(scope, new Set()));
    this.#members.set(scope, members);
    return members;
  }

  /** The groups that must be passed before this one scores, however indirectly. */
  prerequisites(group: Group): Group[] {
    const found = new Set([group]);
    for (const { dependsOn } of found) {
      for (const name of dependsOn) found.add(this.#groups.get(name) ?? group);
    }
    return [...found].slice(1);
  }

  #matcher(scope: string, seen: Set<string>): (test: Named) => boolean {
    const group = this.#groups.get(scope);
    if (!group) return matchTests([scope]);
    seen.add(scope);
    const included = group.includes.filter((name) => !seen.has(name)).map((name) => this.#matcher(name, seen));
    return (test) => test.group === scope || included.some((matches) => matches(test));
  }
}

/** A pattern matches a test's whole name, the last part of its name, its folder or its group. */
export function matchTests(patterns: string[]): (test: Named) => boolean {
  const names = patterns.map((pattern) => pattern.replace(/^(tests|data)\/|\.(in|ans)$|\/$/g, "") || "**");
  const matches = picomatch(names.flatMap((name) => [name, `${name}/**`, `**/${name}`]));
  return ({ name, group }) => names.includes(group) || names.includes(name) || matches(name);
}

/** The tests that any of the globs match; all where there is no glob. */
export function chooseTests<Item extends Named>(all: Item[], globs: string[] = []): Item[] {
  if (globs.length === 0) return all;
  const chosen = new Set(
    globs.flatMap((glob) => {
      // The name of a plan entry also matches the tests that the entry makes, such as NAME-1.
      const exact = all.filter(matchTests([glob]));
      const matching = exact.length > 0 ? exact : all.filter(matchTests([`${glob}-*`]));
      if (matching.length > 0) return matching;
      const examples = all.slice(0, 3).map(({ name }) => name);
      throw new Refusal("no-such-test", `no test matches ${glob}; tests have names such as ${examples.join(", ")}`);
    }),
  );
  return all.filter((test) => chosen.has(test));
}
