import { join, posix } from "node:path";
import type { InvalidExample, Limits, Problem, Program } from "../../model/problem.ts";
import { problemDefaults } from "../defaults.ts";
import type { Extras } from "../extras.ts";
import { MAX_SIZE_KIB, MAX_TIME_MS } from "../limits.ts";
import { safeName, stemOf } from "../names.ts";
import type { PackageFolder } from "../package-folder.ts";
import { sourcesWithout, storedFiles } from "../sources.ts";
import { didYouMean } from "../spelling.ts";
import { type Element, IN_XML, numbered, select, textOf } from "./element.ts";
import { readPasses } from "./passes.ts";
import { programOf, readChecker, readSolutions, testlibTool } from "./programs.ts";
import { MAIN_SET, placeArgs, readTests } from "./tests.ts";
import { readTexts } from "./texts.ts";

/** Besides the test sets, these hold samples' answers. */
const DATA_FOLDERS = ["statements", "statement-sections", "files/tests"];

/** Polygon judges on Windows, whose old C library spells a 64-bit conversion in its own way. */
const WINDOWS_FORMATS = { "%I64d": "%lld", "%I64i": "%lli", "%I64u": "%llu", "%I64x": "%llx" };

/**
 * A message inside testlib's `checker.group()` and `checker.testset()`. A compiled checker holds this text only if it
 * calls one of them. Other checkers do not get `--group`: older versions of testlib take it for a file name.
 */
const GROUP_MARK = "to support checker.";

export async function readPolygon(folder: PackageFolder): Promise<Problem | undefined> {
  const xml = await loadXml(folder);
  if (!xml) return undefined;
  const judging = select(xml, "judging")[0]?.attributes ?? {};
  const testsets = select(xml, "judging/testset")
    .filter((set) => select(set, "tests/test").length > 0)
    .sort((a, b) => Number(b.attributes.name === MAIN_SET) - Number(a.attributes.name === MAIN_SET));
  if (testsets.length === 0) return folder.error("no-tests", "the package has no tests", IN_XML);
  refuseUnsupported(folder, xml);
  const limits = readLimits(folder, testsets);
  const { plan, groups } = readTests({ folder, generator: generatorFinder(folder, xml) }, testsets);
  const tools = readChecker(folder, xml);
  const hasGroups = plan.some(({ validatorArgs }) => `${validatorArgs?.["*"]}` !== `${placeArgs(MAIN_SET, undefined)}`);
  if (tools.checker.kind === "program" && hasGroups) tools.checker.groupMark = GROUP_MARK;
  const { names, statements } = folder.leniently(() => readTexts(folder, xml)).value;
  const needsMain = plan.some((test) => !test.answer);
  const onlineJudge = { flags: ["-DONLINE_JUDGE"] };
  return (
    limits && {
      ...problemDefaults(),
      format: "polygon",
      root: folder.root,
      names,
      limits,
      groups,
      plan,
      scoring: { kind: groups.some(({ points }) => points > 0) ? "subtasks" : "pass-fail" },
      ...readSolutions(folder, xml, needsMain),
      ...readValidators(folder, xml),
      ...tools,
      ...readPasses(folder, xml, tools.interactor),
      io: { input: fileName(folder, judging["input-file"]), output: fileName(folder, judging["output-file"]) },
      languages: { c: onlineJudge, cpp: onlineJudge },
      substitutions: WINDOWS_FORMATS,
      sources: sourcesWithout(folder, [...dataFolders(folder, testsets), ...storedFiles(plan)]),
      statements,
    }
  );
}

export function polygonExtras(folder: PackageFolder, { plan }: Problem): Extras {
  const isStored = !plan.some(({ input }) => input.kind === "generate") && folder.list("files", () => false).length > 0;
  return {
    warnings: isStored ? ["the tests are stored as they are, and any generators in files/ are left behind"] : [],
  };
}

async function loadXml(folder: PackageFolder): Promise<Element | undefined> {
  const { file } = IN_XML;
  const text = folder.require(file, "the file", {}) && folder.text(file);
  if (text === undefined) return undefined;
  const { root, diagnostics } = await folder.memo([file, text], async () =>
    (await import("./parse-xml.ts")).parseXml(text, file),
  );
  for (const diagnostic of diagnostics) folder.report(diagnostic);
  return root && (select(root, "problem")[0] ?? folder.error("invalid-value", "there is no <problem> element", IN_XML));
}

function refuseUnsupported(folder: PackageFolder, xml: Element): void {
  for (const file of select(xml, "files/resources/file")) {
    if (!select(file, "assets/asset").some(({ attributes }) => attributes.name === "solution")) continue;
    folder.error("unsupported", `${file.attributes.path} joins every solution, and such graders cannot be run`, IN_XML);
  }
}

function readLimits(folder: PackageFolder, testsets: Element[]): Limits | undefined {
  const all = testsets.map((set) => ({
    timeMs: Number(textOf(set, "time-limit")),
    memoryKiB: Math.ceil(Number(textOf(set, "memory-limit")) / 1024),
  }));
  const isInRange = ({ timeMs, memoryKiB }: Limits): boolean =>
    timeMs > 0 && timeMs <= MAX_TIME_MS && memoryKiB > 0 && memoryKiB <= MAX_SIZE_KIB;
  if (!all.every(isInRange)) {
    return folder.error("invalid-value", "a test set's time-limit or memory-limit is missing or out of range", IN_XML);
  }
  if (new Set(all.map((limits) => JSON.stringify(limits))).size === 1) return all[0];
  return folder.error("unsupported", "test sets with different limits cannot be judged together", IN_XML);
}

/** A command names its generator by the source's stem. */
function generatorFinder(folder: PackageFolder, xml: Element): (name: string) => Program | undefined {
  const executables = new Map(
    select(xml, "files/executables/executable").map((each) => [
      stemOf(select(each, "source")[0]?.attributes.path ?? ""),
      each,
    ]),
  );
  return (name) => {
    const element = executables.get(name) ?? executables.get(stemOf(name));
    if (element) return programOf(folder, element, "the generator");
    return folder.error("missing-file", `there is no generator ${name}${didYouMean(name, executables.keys())}`, IN_XML);
  };
}

function readValidators(folder: PackageFolder, xml: Element): Pick<Problem, "validators" | "invalidExamples"> {
  const elements = [...select(xml, "assets/validators/validator"), ...select(xml, "assets/validator")];
  const found = elements.flatMap((element) => {
    const program = folder.leniently(() => programOf(folder, element, "the validator")).value;
    return program ? [{ element, program }] : [];
  });
  const invalidExamples = found
    .flatMap(({ element }) => select(element, "testset"))
    .flatMap((set) =>
      select(set, "tests/test").flatMap(
        ({ attributes: { verdict, testset = MAIN_SET, group } }, index): InvalidExample[] => {
          const file =
            verdict === "invalid" && folder.find(numbered(textOf(set, "input-path-pattern"), index + 1), IN_XML);
          return file
            ? [{ path: file.path, location: file.target, validatorArgs: { "*": placeArgs(testset, group) } }]
            : [];
        },
      ),
    );
  return { validators: found.map(({ program }) => testlibTool(program)), invalidExamples };
}

function fileName(folder: PackageFolder, written: string | undefined): string | undefined {
  if (!written || written === "stdin" || written === "stdout") return undefined;
  return safeName(written) === written
    ? written
    : folder.error("invalid-value", `${written} is not a plain file name`, IN_XML);
}

function dataFolders(folder: PackageFolder, testsets: Element[]): string[] {
  const own = testsets.map((set) => posix.dirname(textOf(set, "answer-path-pattern"))).filter((path) => path !== ".");
  return [...DATA_FOLDERS, ...own].map((path) => join(folder.root, path));
}
