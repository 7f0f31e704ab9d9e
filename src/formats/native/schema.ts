import { z } from "zod";
import { OTHER_CONVENTIONS } from "../../model/conventions.ts";
import { FAILURES, type Verdict } from "../../model/judgement.ts";
import { ANY_VERDICT } from "../expectations.ts";
import { MAX_TESTS } from "../limits.ts";
import { safeName } from "../names.ts";
import { didYouMean } from "../spelling.ts";
import * as field from "../yaml/fields.ts";
import { BUILTIN_CHECKERS } from "./builtin-checkers.ts";
import { isSeed, MAX_SEED } from "./seeds.ts";

const { section, text, words, nonNegative, positive, flag } = field;

const VERDICT_WORDS = new Map<string, readonly Verdict[]>([
  ...ANY_VERDICT.map((verdict): [string, Verdict[]] => [verdict, [verdict]]),
  ["RTE", ["RE"]],
  ["REJECTED", FAILURES],
  ["ANY", ANY_VERDICT],
]);

const name = text.refine((written) => Buffer.byteLength(written) <= 100 && safeName(written) === written, {
  error:
    'a name holds only letters, digits, "_", "-" and ".", has neither of the last two at an end, and fits 100 bytes',
});
const names = field.oneOrMany(text);
const constantName = z.string().regex(/^(?!seed$)[A-Za-z_]\w*$/, {
  error: 'a constant\'s name holds only A-Z, digits and "_", starts with no digit, and is not "seed"',
});
const constants = z.record(constantName, text);

const verdictWords = (written: string): string[] => singleSpaced(written.toUpperCase()).split(/ OR | ?[,|/] ?/);
const verdicts = field.scalar(
  (written) => {
    const meanings = verdictWords(written).map((word) => VERDICT_WORDS.get(word));
    return meanings.every((meaning) => meaning !== undefined) ? meanings.flat() : undefined;
  },
  (written) => {
    const wrong = verdictWords(written).find((word) => !VERDICT_WORDS.has(word)) ?? "";
    return `"${written}" is not ${ANY_VERDICT.join(", ")}, rejected or any, joined by "or"${didYouMean(wrong, ANY_VERDICT)}`;
  },
  z.string().meta({ examples: [...ANY_VERDICT, "AC or TLE", "rejected", "any"] }),
);
const verdictList = z.array(verdicts).transform((lists) => lists.flat());

const scoreRanges = [
  field.scalar<[number, number]>(
    (written) => {
      const [low, high = low, extra] = singleSpaced(written)
        .split(/ ?(?:\.\.|to|(?<=\d ?)-) ?/)
        .map((end) => +(end || Number.NaN));
      const isRange = low !== undefined && high !== undefined && low <= high && extra === undefined;
      return isRange ? [low, high] : undefined;
    },
    (written) => `"${written}" is neither a score nor a range such as 20..40`,
  ),
  z.tuple([nonNegative, nonNegative]),
] as const;

const count = field.numberWhere(
  (value) => Number.isInteger(value) && value >= 1 && value <= MAX_TESTS,
  `a whole number from 1 to ${MAX_TESTS}`,
);

const seed = text.refine(isSeed, { error: `a seed is a whole number from 0 to ${MAX_SEED}, a word, or GROUP/NAME` });

const entry = section({
  input: text.describe("The input itself."),
  answer: text.describe("The answer to `input`: kept, and checked."),
  generate: words.describe("A generator and its arguments, which may hold {{seed}} and {{constants}}."),
  count: count.describe("How many tests to generate, each with a seed of its own."),
  seed: seed.describe("Fixes the seeds: a number, or GROUP/NAME to keep those that the entry had there."),
  files: text.min(1).max(1000).describe("A path or glob of input files. An .ans or .out beside one is its answer."),
  raw: flag.describe("Keep the bytes of `files` as they are: line ends, BOM and all."),
  name: name.describe("The test's file name."),
  description: text.describe("What the test is for; shown when a solution fails it."),
  points: nonNegative.describe("Each test's own worth, in a group that sums."),
}).partial();

const translated = z.union([text, z.record(z.string(), text)]);

const group = section({
  description: translated.describe("What statements say of the group: a text, or texts by language code."),
  points: nonNegative.describe("What the group is worth."),
  aggregation: field
    .choice("min", "sum", "all")
    .describe("The worst test decides, each earns a share, or all must pass."),
  constants: constants.describe("Replace the problem's constants for this group's generators and validators."),
  include: names.describe("Groups, or globs of test names, whose tests count here too."),
  depends_on: names.describe("Groups that must be passed in full before this one scores."),
}).partial();

const program = section({
  language: text.describe("A language id, where the file's ending does not decide."),
  flags: words.describe("Compiler flags, after the language's own."),
  expect: z
    .union([verdicts, verdictList, z.record(z.string(), z.union([verdicts, verdictList]))])
    .describe("A solution's verdict, for all tests or by group. Replaces its folder's."),
  score: z
    .union([...scoreRanges, z.record(z.string(), z.union(scoreRanges))])
    .describe("A solution's score or a range such as 20..40, in all or by group."),
  args: words.describe("Arguments for a validator, checker or interactor. They may hold {{constants}}."),
  convention: field
    .choice("testlib", "icpc", ...OTHER_CONVENTIONS)
    .describe("How a validator, checker or interactor is called and answers."),
  points: field
    .choice("fraction", "percent", "absolute", "none")
    .describe("The scale of a checker's or interactor's points."),
  free_answers: flag.describe("A checker's answer files may hold anything, so it need not accept them as outputs."),
  first_pass_only: flag.describe("An interactor takes part in the first of two passes only."),
  extra_credit: flag.describe("A checker or interactor may give more than a test's full marks."),
}).partial();

const language = section({
  standard: text.describe("The standard of C or C++, such as c++17."),
  flags: words.describe("Compiler flags, after the language's own."),
  command: text.describe("Another compiler or interpreter, such as pypy3."),
  time_factor: positive.describe("Multiplies the time limit."),
  memory_factor: positive.describe("Multiplies the memory limit."),
  extensions: names.describe("A new language's file endings."),
  compile: words.describe("A new language's compile command, with {source} and {binary}."),
  run: words.describe("A new language's run command, with {source} or {binary}."),
}).partial();

const comparison = section({
  float: nonNegative.describe("Both an absolute and a relative tolerance."),
  absolute: nonNegative.describe("The greatest difference from the answer."),
  relative: nonNegative.describe("The greatest difference, as a fraction of the answer."),
  exact_integers: flag.describe("Two tokens that are both written as integers must be equal. By default true."),
  ignore_case: flag.describe("Letter case does not matter."),
  exact_space: flag.describe("White space must be identical too."),
}).partial();

const oracle = section({
  path: text.describe("The oracle's source."),
  groups: names.describe("The groups that it is fast enough for.").optional(),
  time: field.timeMs.describe("Its own time limit.").optional(),
});

const graders = section({
  solution_name: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, { error: 'a module\'s name holds only A-Z, digits and "_", and starts with no digit' })
    .describe("The name by which a grader imports a solution of one file. By default solution."),
  as_source: names.describe("The languages whose files are copied beside each solution, as in ICPC's include/."),
  optional: flag.describe("A submission in a language with no grader is judged as a whole program."),
  start_processes: names.describe("The languages whose graders start processes. Their solutions then may too."),
}).partial();

export const problemSchema = section({
  name: translated.describe("The title, or titles by language code."),
  uuid: text.describe("Identifies the problem in exports.").optional(),
  type: field.choice("output-only").describe("Contestants hand in output files, not programs.").optional(),
  limits: section({
    time: field.timeMs.describe("CPU time for each test: 1 s, 1500 ms."),
    memory: field.sizeKiB.describe("Peak memory: 256 MB, where MB is 2^20 bytes."),
    output: field.sizeKiB.describe("By default 8 MB or twice the answer, whichever is more.").optional(),
    jury_time: field.timeMs.describe("For one call of a generator, validator or checker. By default 20 s.").optional(),
  }).describe("What a solution may use on one test."),
  constants: constants.describe("Values for programs, arguments and statements.").default({}),
  reference: text.describe("The solution that writes the answers.").optional(),
  oracle: z
    .union([text.transform((path): z.output<typeof oracle> => ({ path })), oracle])
    .describe("A plain, slow solution that must agree with the reference.")
    .optional(),
  checker: z
    .union([z.string().meta({ examples: [...BUILTIN_CHECKERS.keys()] }), comparison])
    .describe("A built-in checker, its settings, or the path of a program.")
    .default("tokens"),
  interactor: text.describe("The program that talks to a solution.").optional(),
  passes: field
    .numberWhere((value) => Number.isInteger(value) && value >= 1 && value <= 100, "a whole number from 1 to 100")
    .describe("The most times that a solution runs on one test. The checker or interactor writes each later input.")
    .default(1),
  number_tests: flag.describe("Statements list the secret tests by number, from 1.").optional(),
  io: section({ input: name.describe("Replaces stdin."), output: name.describe("Replaces stdout.") })
    .partial()
    .describe("Files that solutions use in place of the standard streams.")
    .default({}),
  graders: graders.describe("Settings for the files of graders/, which join every solution.").default({}),
  languages: z.record(z.string(), language).describe("Changes to a language, or a new one, by id.").default({}),
  programs: z.record(z.string(), program).describe("Settings by a program's path or a glob.").default({}),
  groups: z.record(name, group).describe("Settings by group.").default({}),
  tests: z.record(name, z.array(entry)).describe("The test plan. Any key but `sample` is a group of secret tests."),
});

export type ProblemSettings = z.output<typeof problemSchema>;
export type PlanEntry = z.output<typeof entry>;
export type ProgramSettings = z.output<typeof program>;

/** Searching for a pattern that starts with a run of spaces would take quadratic time. */
function singleSpaced(written: string): string {
  return written.replace(/\s+/g, " ");
}

/** The limits of a problem that states none. */
export type ContestLimits = Partial<ProblemSettings["limits"]>;
