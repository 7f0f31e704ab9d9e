import { type Diagnostic, error, type Origin } from "./diagnostic.ts";
import type { Judgement, Test } from "./judgement.ts";
import type {
  Comparison,
  ConstantValues,
  Group,
  InvalidExample,
  JuryTool,
  Limits,
  PlannedTest,
  Problem,
  Solution,
  SolutionInclude,
  StatementFile,
} from "./problem.ts";

/** A problem as writers take it: its tests exist, its limits are settled, and its programs need nothing outside. */
export interface PackedProblem
  extends Pick<
    Problem,
    "format" | "names" | "constants" | "io" | "languages" | "passes" | "isOutputOnly" | "needsGrader"
  > {
  /** Lower-case letters and digits. */
  shortName: string;
  /** Its letter, where a whole contest is exported. */
  label?: string;
  uuid: string;
  limits: Limits;
  tests: PackedTest[];
  /** In judging order. Empty where the problem is pass-fail. */
  subtasks: Subtask[];
  /** Unset where a checker program decides. Beside an interactor, it judges the file that the interactor writes. */
  comparison?: Comparison;
  /** The judge compares in its own way, in place of `comparison`. */
  usesJudgeComparison?: boolean;
  checker?: PackedTool;
  interactor?: PackedTool;
  /** The checker or interactor may give points. */
  mayScore: boolean;
  /** Partial credit counts: `mayScore` is true, and there are subtasks. */
  credit: boolean;
  validators: PackedTool[];
  invalidExamples: (InvalidExample & { constants: ConstantValues })[];
  /** Without the files of `includes`. */
  solutions: PackedSolution[];
  includes: PackedInclude[];
  attachments: (OutputFile & { content: { location: string } })[];
  statements: PackedStatement[];
}

export interface PackedTest extends Test, Pick<PlannedTest, "points" | "validatorArgs" | "checkerArgs" | "comparison"> {
  constants: ConstantValues;
  /** The most that it can earn in any group. */
  worth?: number;
  /** Set if one generator call prints the whole input, and the reference writes the answer. */
  call?: { program: PackedProgram; args: string[] };
  /** Its files are known to have LF line ends, a final newline and no BOM. */
  isTidy: boolean;
}

export interface Subtask extends Pick<Group, "name" | "points" | "aggregation"> {
  /** Includes the tests that it shares with other subtasks. */
  tests: PackedTest[];
  /** The subtasks that it depends on, directly or indirectly. */
  prerequisites: Subtask[];
}

export interface PackedProgram {
  /** Its path in the package, for messages. */
  path: string;
  language: string;
  /** By their paths from the innermost folder that holds them all. */
  files: Map<string, Buffer>;
  /** The files that are compiled together, and the one that starts the program. */
  units: string[];
  entry: string;
  /** The compiler flags of the language, then those of the program. */
  flags: string[];
}

export interface PackedTool
  extends PackedProgram,
    Pick<JuryTool, "convention" | "args" | "points" | "extraCredit" | "isFirstPassOnly" | "hasFreeAnswers"> {
  /** A bundled "ojpack" definition, which takes its constants from `--group NAME` or from the input's hash. */
  isModule?: boolean;
}

/** The files that join each solution in one language. */
export interface PackedInclude extends Pick<SolutionInclude, "startsProcesses"> {
  /** Its folder in the package, for messages. */
  path: string;
  /** A language id, or "default". */
  language: string;
  files: Map<string, Buffer>;
  /** Set for a function grader. `driver` is the file that starts the program, in a language that needs one named. */
  grader?: { solutionName: string; units: string[]; driver?: string };
}

export interface PackedSolution extends PackedProgram, Pick<Solution, "expectations"> {
  isReference: boolean;
  judgement?: Judgement;
}

export interface PackedStatement extends StatementFile {
  /** The files that it may refer to, by relative path. */
  assets: OutputFile[];
  /** Set for Markdown. Only `page` includes the title, the limits and the samples. */
  rendered?: { markdown: string; body: string; page: string };
  /** Set for Markdown that was converted from LaTeX: what it lacks. The LaTeX file is a statement of its own. */
  losses?: Diagnostic[];
}

export interface OutputFile {
  path: string;
  /** Large data is given as a path on disk, or as a stream. */
  content: string | Uint8Array | { location: string } | (() => AsyncIterable<string>);
  executable?: boolean;
  /** In a folder export, write a relative link to this path, which has the same content. */
  link?: string;
}

/** What a writer makes. */
export interface ExportBundle {
  /** The name of the folder, zip or single file. */
  name: string;
  shape: "folder" | "zip" | "file";
  files: OutputFile[];
  maxZipBytes?: number;
  /** The zip has an entry for each folder too. */
  listsFolders?: boolean;
  /** Files that go beside it. */
  companions?: OutputFile[];
  /** Settings for other tools, written beside it only where there are none yet. */
  defaults?: OutputFile[];
  /** What the user must still do on the judge. */
  steps: string[];
}

/** What a writer may ask for. */
export interface ExportServices {
  warn(code: string, message: string, where?: Origin): void;
  /** The compiler's complaint about a self-contained C++ source, if it has one. */
  compileFault(source: Buffer, standard: string): Promise<string | undefined>;
  /** Undefined, with a warning, where the machine cannot print. */
  print(page: string): Promise<Buffer | undefined>;
  /** A Markdown statement's text as LaTeX, with the pictures that it uses. */
  typeset(statement: PackedStatement): Promise<{ tex: string; pictures: OutputFile[] }>;
  /** For formats with room for one statement. */
  language?: string;
}

/** The format cannot express this problem: the judge would give other results than ojpack. */
export class Unsupported extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: string, message: string, where: Origin = {}) {
    super(message);
    this.diagnostic = error(code, message, where);
  }
}
