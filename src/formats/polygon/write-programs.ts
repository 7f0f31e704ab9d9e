import { posix } from "node:path";
import {
  type ExportServices,
  type OutputFile,
  type PackedProblem,
  type PackedProgram,
  type PackedSolution,
  type PackedTool,
  Unsupported,
} from "../../model/packed.ts";
import { adapterSource, type Term } from "../writing/adapter/adapter.ts";
import { isOneUnit, lostFlags, selfContained } from "../writing/inline.ts";
import { stemName, UniqueNames } from "../writing/naming.ts";
import { type OneFileJudge, oneFileJury } from "../writing/one-file.ts";
import { javaClass } from "../writing/scripts.ts";
import { solutionAsFile } from "../writing/solution-file.ts";
import { tag } from "./write-xml.ts";

const POLYGON: OneFileJudge = { name: "Polygon", standards: ["c++17", "c++20"], hasPython: true };
const TYPES: Record<string, string> = {
  c: "c.gcc",
  python: "python.3",
  pypy: "python.pypy3",
  python2: "python.2",
  java: "java21",
  csharp: "csharp.mono",
  pascal: "pas.fpc",
};
const FAILING_TAGS: Record<string, string> = {
  WA: "wrong-answer",
  TLE: "time-limit-exceeded",
  MLE: "memory-limit-exceeded",
};
const TESTLIB = "files/testlib.h";

/** Collects a package's programs, and gives the elements that name them. */
export class PolygonPrograms {
  readonly files = new Map<string, OutputFile["content"]>();
  /** Points from the checker are a percentage of the test's worth. Otherwise they are the test's score. */
  isPercent = true;
  readonly #problem: PackedProblem;
  readonly #services: ExportServices;

  constructor(problem: PackedProblem, services: ExportServices) {
    this.#problem = problem;
    this.#services = services;
  }

  get resources(): string[] {
    return this.files.has(TESTLIB) ? [tag("file", { path: TESTLIB, type: "h.g++" })] : [];
  }

  async jury(terms: Term[]): Promise<string[]> {
    const { checker, interactor, comparison, credit, tests, passes } = this.#problem;
    const tools = [interactor, checker].filter((tool) => tool !== undefined);
    const scales = new Set(tools.map(({ points = "fraction" }) => points).filter((points) => points !== "none"));
    const countsAlike = terms.every(
      ([, , counting, worth, padding]) => padding === 0 && (counting === "share" || worth === 0),
    );
    const fitsScale = !credit || (scales.size <= 1 && !scales.has("fraction") && countsAlike);
    const talking = interactor?.isFirstPassOnly ? [1] : [1, 2];
    const runs = passes
      ? [
          tag(
            "runs",
            {},
            talking.map((run) => tag("run", {}, run)),
          ),
        ]
      : [];
    const elements = (checkerSource: string, interactorSource?: string): string[] => [
      tag("checker", { type: "testlib" }, [checkerSource]),
      ...(interactorSource ? [tag("interactor", {}, [interactorSource, ...runs])] : []),
    ];
    const areKept = tools.length > 0 && fitsScale && tools.every(isPlainTestlib);
    if (passes && !(passes === 2 && interactor && checker && areKept)) {
      throw new Unsupported(
        "unsupported",
        "Polygon takes several passes only as two, with an interactor and a checker that use testlib",
      );
    }
    if (areKept) {
      this.isPercent = !scales.has("absolute");
      const [talks, checks] = [
        interactor && this.#asItIs(interactor, "interactor"),
        checker && this.#asItIs(checker, "check"),
      ];
      // Beside an interactor, a comparison has nothing to judge unless the tests have answers.
      if (checks) return elements(checks, talks);
      if (tests.every(({ answer }) => answer.size === 0))
        return elements(
          this.#source("files/check.cpp", adapterSource({ judge: "polygon", comparison }), "c++17"),
          talks,
        );
    }
    const { source, standard } = await oneFileJury(
      this.#problem,
      POLYGON,
      { judge: "polygon", counting: credit ? "share" : "verdict", terms },
      this.#services,
    );
    for (const { path } of tools) {
      const message =
        "is wrapped in code that needs Linux. Converters can use that, but Codeforces cannot; it needs a testlib program whose points are a percentage";
      this.#services.warn("export-runtime", message, { file: path });
    }
    if (!interactor) return elements(this.#source("files/check.cpp", source, standard));
    const accepting = this.#source("files/check.cpp", "// The interactor decides.\nint main() {}\n", standard);
    return elements(accepting, this.#source("files/interactor.cpp", source, standard));
  }

  validators(): string[] {
    const names = new UniqueNames();
    return this.#problem.validators.flatMap((validator) => {
      if (isPlainTestlib(validator)) return tag("validator", {}, [this.#asItIs(validator, names.claim("validator"))]);
      this.#services.warn(
        "validator-left-out",
        "is left out, since Polygon takes only C++ validators that use testlib and need no arguments",
        { file: validator.path },
      );
      return [];
    });
  }

  solutions(): string[] {
    const names = new UniqueNames();
    const written = this.#problem.solutions.flatMap((solution) => {
      const file = solutionAsFile(solution, this.#services);
      if (!file) return [];
      const stem = names.claim(stemName(solution.path));
      const path = `solutions/${solution.language === "java" ? `${stem}/${javaClass(solution).replace(/.*\./, "")}` : stem}${file.ending}`;
      this.files.set(path, file.content);
      return { solution, source: tag("source", { path, type: TYPES[solution.language] ?? this.#typeOf(solution) }) };
    });
    const correct = written.filter(({ solution }) => tagOf(solution) === "accepted");
    const main = correct.find(({ solution }) => solution.isReference) ?? correct[0];
    return written.map((one) => tag("solution", { tag: one === main ? "main" : tagOf(one.solution) }, [one.source]));
  }

  /** Converters replace testlib.h with their own, so it stays a separate file. */
  #asItIs(tool: PackedTool, name: string): string {
    const others = new Map([...tool.files].filter(([path]) => !isTestlib(path)));
    for (const [path, content] of tool.files) if (isTestlib(path)) this.files.set(TESTLIB, content);
    const path = `files/${name}.cpp`;
    const text = selfContained({ ...tool, files: others }).toString("latin1");
    this.files.set(path, Buffer.from(text.replace(/(#\s*include\s*["<])[\w./]*\/(?=testlib\.h)/g, "$1"), "latin1"));
    return tag("source", { path, type: this.#typeOf(tool) });
  }

  #source(path: string, content: string | Buffer, standard: string): string {
    this.files.set(path, content);
    return tag("source", { path, type: cppType(standard) });
  }

  #typeOf({ language, flags }: PackedProgram): string {
    return language === "cpp" ? cppType(flags.findLast((flag) => flag.startsWith("-std=")) ?? "c++20") : language;
  }
}

function cppType(standard: string): string {
  return /\+\+(98|03|1\w)$/.test(standard) ? "cpp.g++17" : "cpp.gcc13-64-winlibs-g++20";
}

function isTestlib(path: string): boolean {
  return posix.basename(path) === "testlib.h";
}

function isPlainTestlib(tool: PackedTool): boolean {
  const { convention, args, files } = tool;
  return (
    convention === "testlib" &&
    args.length === 0 &&
    isOneUnit(tool) &&
    lostFlags(tool).length === 0 &&
    [...files.keys()].some(isTestlib)
  );
}

/** By what the solution is declared to get, and then by what it got. */
function tagOf({ expectations, judgement }: PackedSolution): string {
  const verdict = judgement?.verdict ?? "CE";
  if (verdict === "CE") return "do-not-run";
  const mayGet = (wanted: typeof verdict): boolean =>
    expectations.every(
      ({ scope, permitted, required }) =>
        scope || (permitted.includes(wanted) && (!required || required.includes(wanted))),
    );
  if ((verdict === "AC" || verdict === "TLE") && mayGet("AC") && mayGet("TLE"))
    return "time-limit-exceeded-or-accepted";
  return verdict === "AC" ? "accepted" : (FAILING_TAGS[verdict] ?? "rejected");
}
