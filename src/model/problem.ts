import type { OtherConvention } from "./conventions.ts";
import type { Diagnostic, Origin } from "./diagnostic.ts";
import type { SolutionLimits, Verdict } from "./judgement.ts";

/** A problem, whatever format it was read from. */
export interface Problem {
  format:
    | "ojpack"
    | "icpc-legacy"
    | "icpc-2023-07-draft"
    | "icpc-2025-09"
    | "polygon"
    | "plain"
    | "hydro"
    | "luogu"
    | "fps"
    | "lemon"
    | "cena"
    | "uoj"
    | "syzoj";
  /** The package's folder: absolute, with links resolved. */
  root: string;
  policy: Policy;
  /** Titles by language code. A title in no stated language has the key "". */
  names: Record<string, string>;
  uuid?: string;
  /** The name that judges know it by, where the format has one. */
  shortName?: string;
  limits: Limits;
  /** Set where the time limit follows from the accepted solutions. `limits.timeMs` is then only a ceiling. */
  derivedTime?: { multiplier: number; resolutionMs: number };
  constants: ConstantValues;
  /** In judging order. Every planned test belongs to one of them; samples to "sample". */
  groups: Group[];
  /** In judging order. */
  plan: PlannedTest[];
  scoring: Scoring;
  /** Writes the answers that the package does not supply. It is also listed in `solutions`. */
  reference?: Program;
  oracle?: Oracle;
  solutions: Solution[];
  validators: JuryTool[];
  invalidExamples: InvalidExample[];
  /**
   * With an interactor, the checker judges the file that the interactor wrote. A built-in checker does so only if that
   * file is not empty.
   */
  checker: CheckerChoice;
  interactor?: JuryTool;
  /** The most times that a solution runs on one test: 2 or more. The checker or interactor writes each later input. */
  passes?: number;
  /** A submission is a folder or zip of output files. The package's own solutions may still be programs. */
  isOutputOnly?: boolean;
  /** Names of the files that solutions use in place of the standard streams. */
  io: { input?: string; output?: string };
  /** By language id: changes to a known language, or a new one. */
  languages: Record<string, LanguageSettings>;
  /** Absolute files and folders that a jury program's compile may read. Never the test data. */
  sources: string[];
  /** Absolute source files outside the package that its programs link to, such as a contest's common header. */
  sharedSources?: string[];
  /** Set if the contest has shared sources. The package's programs then find those sources without a link. */
  contestRoot?: string;
  /** Texts to replace in the package's own sources before they compile: ICPC's `{{constants}}`. */
  substitutions?: Record<string, string>;
  /** By language id, or "default". */
  solutionIncludes: Record<string, SolutionInclude>;
  /** A solution in a language that `solutionIncludes` lacks is not judged. */
  needsGrader?: boolean;
  /** Files for contestants. */
  attachments?: Attachment[];
  statements: StatementFile[];
  /** Statements list the secret tests by number, from 1, in judging order. */
  numbersTests?: boolean;
}

/** How a package is treated. Its reader states this, so that no later step needs to know the format. */
export interface Policy {
  /** ojpack may write into the package: `tests/`, `out/` and new entries of the plan. */
  writable: boolean;
  /** All of ojpack's rules for authors apply. Otherwise a fault that changes no verdict is at most a warning. */
  strict: boolean;
  /** Its programs were written for another judge, so they may need that judge's compilers and speed. */
  foreignPrograms: boolean;
  /** Python solutions run under PyPy where it can run them, as on ICPC judges. */
  prefersPyPy: boolean;
  /** A submission runs on every test, also where that can change nothing. */
  runsAllTests?: boolean;
  /** A program whose static data alone passes the memory limit gets MLE, however little of it is used. */
  countsStaticMemory?: boolean;
}

/** Files that join every solution in one language: a grader, or ICPC's `include/`. */
export interface SolutionInclude {
  /** An absolute folder. */
  location: string;
  /** The files start processes, so the solution must be allowed to. */
  startsProcesses: boolean;
  /** Set where submissions must not see the files' text. Otherwise all are copied beside each solution. */
  grader?: FunctionGrader;
}

/** Paths are relative to the grader's folder. */
export interface FunctionGrader {
  files: string[];
  /** The headers that a solution may include. */
  publicFiles: string[];
  /** A solution of one file gets this name, with its language's ending, so that the grader can import it. */
  solutionName: string;
}

export interface Attachment {
  /** Relative to `attachments/`. */
  path: string;
  location: string;
}

/** What a format's reader gives. `problem` is missing when an error leaves nothing to work on. */
export interface Reading {
  problem?: Problem;
  diagnostics: Diagnostic[];
}

export function titleOf({ names, root }: Problem): string {
  return names.en ?? Object.values(names)[0] ?? root.slice(root.lastIndexOf("/") + 1);
}

export interface Limits extends SolutionLimits {
  /** Where unset: 8 MB or twice the test's answer, whichever is more. */
  outputBytes?: number;
  /** For one call of a generator, validator or checker. */
  juryMs?: number;
}

/** Integers beyond 2^53 are `bigint`. */
export type ConstantValues = Record<string, number | bigint | string>;

/** A source file, or a folder that is one program. */
export interface Program {
  /** As shown to people: relative to the package, or as the caller named a submission. */
  path: string;
  /** Absolute. */
  location: string;
  /** A language id, where the file's ending does not decide. */
  language?: string;
  /** In a folder, the file or Java class that starts the program, where the package names it. */
  entry?: string;
  /** Compiler flags, after the language's own. */
  flags?: string[];
  /** Build it with the sanitizers that its language has. */
  sanitize?: boolean;
  /** Compiled in place of what the file holds: a mutant's text, or the grammar that a `.ctd` file stands for. */
  contents?: Uint8Array;
  /** The Checktestdata text that `contents` was made from. Exports carry this. */
  checktestdata?: string;
}

/** A validator, checker or interactor. */
export interface JuryTool {
  program: Program;
  /** How it is called and how it answers. A module that exports an "ojpack" definition needs neither. */
  convention: "testlib" | "icpc" | OtherConvention;
  args: string[];
  /** What the points of a checker or interactor mean, where the package says so. The default is "fraction". */
  points?: PointScale;
  /** It may give more than a test's full marks. */
  extraCredit?: boolean;
  /** An interactor takes part in the first pass only. The second reads the input that it wrote. */
  isFirstPassOnly?: boolean;
  /** A checker's answer files may hold anything, so it need not accept them as outputs. */
  hasFreeAnswers?: boolean;
  /** If the compiled checker holds this text, it can read a test's group, and gets the arguments that validators get. */
  groupMark?: string;
}

/**
 * What points mean: a share of the test's worth from 0 to 1, a share from 0 to 100, the test's score itself, or
 * nothing.
 */
export type PointScale = "fraction" | "percent" | "absolute" | "none";

export type CheckerChoice = { kind: "builtin"; comparison: Comparison } | ({ kind: "program" } & JuryTool);

export type Comparison =
  | {
      by: "tokens";
      ignoreCase?: boolean;
      /** The white space between and around tokens must be identical too. */
      exactSpace?: boolean;
      /**
       * With a tolerance, numbers in the answer are compared by value. Meeting either of the two tolerances is enough.
       */
      absolute?: number;
      relative?: number;
      /** Whatever the tolerance, two tokens that are both written as integers must have the same value. */
      exactIntegers?: boolean;
    }
  /** Line by line, forgiving white space at the end of a line and blank lines at the end of the file. */
  | { by: "lines" }
  /** Each line must hold the same tokens. Blank lines are forgiven at the end, or anywhere. */
  | { by: "line-tokens" | "line-tokens-skip-blank" }
  /** Identical lines, which may end in CRLF. The last needs no line end. */
  | { by: "exact-lines" }
  | { by: "exact" };

export interface PlannedTest {
  /** With its folder and without an ending: "secret/random-1". Many files from one call each add "-NAME". */
  name: string;
  group: string;
  description?: string;
  origin: Origin;
  input: StoredText | GeneratorCall;
  /** A hand-written answer: kept, and checked. */
  answer?: StoredText;
  /** This test's own worth in a group that sums; otherwise the group's tests share its points equally. */
  points?: number;
  /** Arguments added for this test: by a validator's `path`, or "*" for every validator. */
  validatorArgs?: Record<string, string[]>;
  /** Arguments added to the checker program or interactor for this test. */
  checkerArgs?: string[];
  /** Replaces the problem's built-in comparison for this test. */
  comparison?: Comparison;
}

export type StoredText =
  | { kind: "inline"; text: string }
  /** `tidy`: drop a BOM, turn CRLF into LF and add a missing final newline. Otherwise used as it is. */
  | { kind: "file"; location: string; tidy: boolean };

export interface GeneratorCall {
  kind: "generate";
  program: Program;
  /** With constants and `{{seed}}` filled in. */
  args: string[];
  /** `args` with `{{seed}}` left in. */
  template?: string[];
  /** A 31-bit integer that follows from the entry alone. */
  seed: number;
  /**
   * The entry has `count` but no `{{seed}}`. Only a generator that is an "ojpack" module then gives different tests.
   */
  repeatsUnseeded?: boolean;
  /** Of the files that the call writes, the one that is this test. */
  pick?: string;
}

export interface Group {
  name: string;
  /** What statements say of it, by language code. A text in no stated language has the key "". */
  descriptions?: Record<string, string>;
  /** These override the problem's constants, for this group's generators and validators. */
  constants: ConstantValues;
  /** The validators' arguments with this group's constants filled in. If unset, each test's own arguments apply. */
  validatorArgs?: PlannedTest["validatorArgs"];
  /** Other groups' names, or globs of test names, whose tests count in this group too. */
  includes: string[];
  /** Groups that must be passed in full before this one scores. */
  dependsOn: string[];
  points: number;
  /** "min": the worst test's fraction of the points. "sum": each test earns its share. "all": all or nothing. */
  aggregation: "min" | "sum" | "all";
}

export type Scoring =
  | { kind: "pass-fail" }
  /** The sum of the groups' scores. */
  | { kind: "subtasks" }
  /** The legacy ICPC format's tree of graded folders. */
  | { kind: "graded"; tree: GradedFolder; grader?: Program };

export interface GradedFolder {
  /** The `Group` that holds this folder's own tests; "" at the root. */
  name: string;
  /** Test names and subfolders, in judging order. */
  children: (string | GradedFolder)[];
  acceptScore: number;
  rejectScore: number;
  range: [number, number];
  onReject: "break" | "continue";
  customGrader: boolean;
  graderFlags: string[];
}

export interface Oracle {
  program: Program;
  timeMs: number;
  /** The groups that it is fast enough for; all where unset. */
  groups?: string[];
}

export interface Solution {
  program: Program;
  /** All must hold. */
  expectations: Expectation[];
  /** Counts towards a derived time limit. */
  setsTimeLimit?: boolean;
}

export interface Expectation {
  /** Where it was declared, for messages: "its folder, wrong_answer/". */
  declaredBy: string;
  /** A group's name or a glob of test names; all tests where unset. */
  scope?: string;
  /** No test in scope may get another verdict. */
  permitted: Verdict[];
  /** Some test in scope must get one of these. */
  required?: Verdict[];
  /** Inclusive range for the score of the scope. */
  score?: [number, number];
  /** The score must fall short of the best possible (ICPC's `partially_accepted`). */
  imperfect?: boolean;
}

export interface InvalidExample {
  path: string;
  location: string;
  /** Text that the rejecting validator's message must hold. */
  reason?: string;
  /** Whose constants and validator arguments apply; the problem's own where unset. */
  group?: string;
  /** Arguments added for this example, as for a `PlannedTest`. */
  validatorArgs?: Record<string, string[]>;
}

export interface LanguageSettings {
  /** Replaces the default standard of C or C++: "c++17". */
  standard?: string;
  /** Compiler flags, after the language's own. */
  flags?: string[];
  /** Flags that a contest's rules give solutions and submissions, before `flags`. */
  solutionFlags?: string[];
  /** Another compiler or interpreter for a known language: "pypy3", "clang++". */
  command?: string;
  timeFactor?: number;
  memoryFactor?: number;
  /** A new language: endings such as ".pas", and commands that may hold `{source}` and `{binary}`. */
  extensions?: string[];
  compile?: string[];
  run?: string[];
}

export interface StatementFile {
  kind: "statement" | "editorial";
  language: string;
  format: "markdown" | "tex" | "pdf" | "html";
  /** Maps the real location of each PDF picture to the location of its PNG copy. Set before LaTeX is rendered. */
  pictureCopies?: Record<string, string>;
  path: string;
  location: string;
}
