import { posix } from "node:path";
import { stringify } from "yaml";
import { type OutputFile, type PackedProblem, type PackedTest, type Subtask, Unsupported } from "../../model/packed.ts";
import type { Term } from "../writing/adapter/adapter.ts";
import { checkingOf, extraCreditGiver } from "../writing/demands.ts";
import { inOrder } from "../writing/naming.ts";
import { isOwnTest, isWhole, roundShares, totalPoints, withPrerequisites, worths } from "../writing/subtasks.ts";
import { termOf } from "../writing/terms.ts";

export type WrittenVersion = "legacy" | "2025-09";

/** A folder under data/secret/, or data/sample/ itself. */
export interface TestFolder {
  path: string;
  tests: PackedTest[];
  /** The test whose flags are the folder's. */
  model: PackedTest;
  scoring?: Pick<Subtask, "points" | "aggregation"> & { requires: string[] };
  /** The tests that are repeated here only because the subtask depends on them. */
  needed?: PackedTest[];
  /** Answer files to write instead of the tests' own answers. */
  answers?: OutputFile["content"][];
}

export interface ValidatorFlags {
  input(test: PackedTest): string[];
  output(test: PackedTest): string[];
}

type FolderDraft = Omit<TestFolder, "path" | "scoring"> & {
  name: string;
  subtask?: Subtask;
  points?: number;
  needs?: Subtask[];
};

/** Lays the tests out in folders, each of which has one score and one set of flags. */
export function layOutTests(
  problem: PackedProblem,
  version: WrittenVersion,
  flags: ValidatorFlags,
  isDomjudge = false,
): TestFolder[] {
  const { tests, subtasks } = problem;
  const samples = tests.filter(({ group }) => group === "sample");
  // The format demands secret tests.
  const secret = samples.length < tests.length ? tests.filter(({ group }) => group !== "sample") : tests;
  const drafts = subtasks.length > 0 ? bySubtask(problem, version, isDomjudge) : byFlags(secret, flags);
  const names = inOrder(drafts.map(({ name }) => name.replace(/^secret\//, "")));
  const pathOf = (index: number): string =>
    drafts.length > 1 || subtasks.length ? `secret/${names[index]}` : "secret";
  const testFolders = drafts.map(({ tests, model, subtask, points = 0, needs = [] }, index): TestFolder => {
    const odd = tests.find((test) => checkingOf(test) !== checkingOf(model));
    if (odd) throw new Unsupported("checker-varies", `${odd.name} and ${model.name} share a group but not their flags`);
    const requires = needs.map((need) =>
      need.name === "sample" ? "sample" : pathOf(drafts.findIndex((draft) => draft.subtask === need)),
    );
    const needed = subtask ? tests.filter((test) => !isOwnTest(subtask, test)) : [];
    return { path: pathOf(index), tests, model, needed, scoring: subtask && { ...subtask, points, requires } };
  });
  return samples[0] ? [{ path: "sample", tests: samples, model: samples[0] }, ...testFolders] : testFolders;
}

function byFlags(tests: PackedTest[], flags: ValidatorFlags): FolderDraft[] {
  const drafts: FolderDraft[] = [];
  const keyOf = (test: PackedTest): string => JSON.stringify([test.group, flags.input(test), flags.output(test)]);
  for (const test of tests) {
    const last = drafts.at(-1);
    if (last && keyOf(last.model) === keyOf(test)) last.tests.push(test);
    else drafts.push({ name: test.group, tests: [test], model: test });
  }
  return drafts;
}

function bySubtask({ subtasks, credit }: PackedProblem, version: WrittenVersion, isDomjudge: boolean): FolderDraft[] {
  return subtasks.flatMap((subtask, index): FolderDraft[] => {
    const { name, points, aggregation, prerequisites } = subtask;
    if (name === "sample" && points === 0) return [];
    const canBeRequired = (other: Subtask): boolean =>
      other.name === "sample" || (subtasks.indexOf(other) < index && isPassFail(other, credit));
    const needs = version === "2025-09" && prerequisites.every(canBeRequired) ? prerequisites : undefined;
    const tests = needs ? subtask.tests : withPrerequisites(subtask, `the ${version} format`);
    const model = tests.find(({ group }) => group === name) ?? (tests.at(-1) as PackedTest);
    if (aggregation !== "sum") return [{ name, tests, model, subtask, points, needs }];
    const each = worths(subtask);
    if (isDomjudge) {
      // DOMjudge gives a folder's accept_score only once, and keeps nine decimals.
      const shares = roundShares(each.map((worth) => worth * 1e9));
      return tests.map((test, place) => ({
        name,
        tests: [test],
        model,
        subtask,
        points: (shares[place] as number) / 1e9,
      }));
    }
    // The tests of a folder share its points equally.
    const byWorth = new Map(each.map((worth): [number, PackedTest[]] => [worth, []]));
    for (const [place, test] of tests.entries()) byWorth.get(each[place] as number)?.push(test);
    return [...byWorth].map(([worth, alike]) => ({
      name,
      tests: alike,
      model,
      subtask,
      points: worth * alike.length,
      needs,
    }));
  });
}

function isPassFail({ aggregation }: Pick<Subtask, "aggregation">, credit: PackedProblem["credit"]): boolean {
  return aggregation === "all" || (aggregation === "min" && !credit);
}

/** The files of data/. A repeated test becomes a link to its first copy. */
export function dataFiles(
  problem: PackedProblem,
  testFolders: TestFolder[],
  version: WrittenVersion,
  flags: ValidatorFlags,
): OutputFile[] {
  const homes = new Map<PackedTest, { stem: string; flags: string }>();
  const settingsFile = (path: string, settings: object): OutputFile[] => {
    const stated = Object.entries(settings).filter(([, value]) => value !== undefined && value.length !== 0);
    const name = version === "legacy" ? "testdata.yaml" : "test_group.yaml";
    return stated.length > 0
      ? [{ path: posix.join("data", path, name), content: stringify(Object.fromEntries(stated)) }]
      : [];
  };
  const files = testFolders.flatMap((testFolder, place) => {
    const { path, tests, model } = testFolder;
    const output = [...(problem.credit ? creditFlags(testFolder, place, version) : []), ...flags.output(model)];
    const names = inOrder(tests.map(({ name }) => name.slice(name.indexOf("/") + 1)));
    const data = tests.flatMap((test, index): OutputFile[] => {
      const own = { stem: `data/${path}/${names[index]}`, flags: output.join(" ") };
      const home = homes.get(test) ?? own;
      homes.set(test, home);
      // problemtools judges a linked test once, and so allows it only one set of flags.
      const link = home !== own && home.flags === own.flags && posix.relative(`data/${path}`, home.stem);
      return [
        { path: `${own.stem}.in`, content: test.input, link: link ? `${link}.in` : undefined },
        {
          path: `${own.stem}.ans`,
          content: testFolder.answers?.[index] ?? test.answer,
          link: link ? `${link}.ans` : undefined,
        },
        ...describe(test, own.stem, version),
      ];
    });
    const input = flags.input(model);
    const settings =
      version === "legacy"
        ? {
            ...legacyScoring(problem, testFolder),
            input_validator_flags: oneLine(input),
            output_validator_flags: oneLine(output),
          }
        : { ...currentScoring(problem, testFolder), input_validator_args: input, output_validator_args: output };
    return [...settingsFile(path, settings), ...data];
  });
  if (problem.subtasks.length === 0) return files;
  const total = tidy(totalPoints(problem));
  if (version === "2025-09") return [...settingsFile("secret", { max_score: total }), ...files];
  const whole = { on_reject: "continue", range: rangeTo(problem, total) };
  return [
    ...settingsFile("", { ...whole, grader_flags: "ignore_sample" }),
    ...settingsFile("secret", { ...whole, grader_flags: "first_error accept_if_any_accepted" }),
    ...files,
  ];
}

function describe({ description }: PackedTest, stem: string, version: WrittenVersion): OutputFile[] {
  if (!description) return [];
  return version === "legacy"
    ? [{ path: `${stem}.desc`, content: `${description}\n` }]
    : [{ path: `${stem}.yaml`, content: stringify({ description }) }];
}

/** These tell the adapter how the folder's tests count. */
function creditFlags(testFolder: TestFolder, place: number, version: WrittenVersion): string[] {
  const { aggregation, points } = testFolder.scoring ?? {};
  const placed = testFolder.needed?.length ? ["--place", String(place)] : [];
  const worth = String(worthOf(testFolder));
  if (version === "legacy") return [aggregation === "all" || !points ? "--all" : "--worth", worth, ...placed];
  return aggregation ? [aggregation === "all" ? "--whole" : "--multiplier", worth, ...placed] : [];
}

/** A prerequisite's test must pass, whatever credit it gets. */
export function prerequisiteTerms({ credit }: PackedProblem, testFolders: TestFolder[]): Term[] {
  return (credit ? testFolders : []).flatMap((testFolder, place) =>
    (testFolder.needed ?? []).map((test) => termOf({ test, counting: "verdict", worth: worthOf(testFolder) }, place)),
  );
}

/** With extra credit there is no upper end, and DOMjudge takes no "inf". */
function rangeTo(problem: PackedProblem, points: number): string | undefined {
  return extraCreditGiver(problem) ? undefined : `0 ${tidy(points)}`;
}

export function worthOf({ scoring, tests }: TestFolder): number {
  return tidy((scoring?.points ?? 0) / (scoring?.aggregation === "sum" ? tests.length : 1));
}

function legacyScoring(problem: PackedProblem, testFolder: TestFolder): object {
  const { subtasks, credit } = problem;
  if (subtasks.length === 0) return {};
  const { points = 0, aggregation } = testFolder.scoring ?? {};
  const sums = aggregation === "sum";
  // An average of whole shares adds up exactly, where a sum of thirds would not.
  const averages = sums && !credit && !isWhole(worthOf(testFolder));
  return {
    on_reject: sums ? "continue" : "break",
    accept_score: averages ? tidy(points) : worthOf(testFolder),
    range: rangeTo(problem, points),
    grader_flags: sums ? `${averages ? "avg" : "sum"} first_error accept_if_any_accepted` : "min first_error",
  };
}

function currentScoring({ credit }: PackedProblem, { path, scoring }: TestFolder): object {
  if (!scoring) return {};
  if (!isWhole(scoring.points)) {
    const cause = `data/${path} would be worth ${tidy(scoring.points)} points, and the 2025-09 format takes whole numbers`;
    throw new Unsupported("export-scoring", cause);
  }
  return {
    max_score: Math.round(scoring.points),
    score_aggregation: isPassFail(scoring, credit) ? "pass-fail" : scoring.aggregation,
    require_pass: scoring.requires,
  };
}

export function oneLine(flags: string[]): string {
  const spaced = flags.find((flag) => !/^\S+$/.test(flag));
  if (spaced === undefined) return flags.join(" ");
  throw new Unsupported("export-flags", `the legacy format splits flags at spaces, so it cannot pass "${spaced}"`);
}

function tidy(points: number): number {
  return Number(points.toPrecision(15));
}
