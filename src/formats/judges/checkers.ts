import { copyFileSync, existsSync, lstatSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { CheckerChoice, Comparison, JuryTool, Problem } from "../../model/problem.ts";
import type { PackageFolder } from "../package-folder.ts";
import { normalPath } from "../paths.ts";
import { toProgram } from "../programs.ts";

const TESTLIB = "testlib.h";
const SYSTEM_HEADERS = ["/usr/include", "/usr/local/include"];
const SOURCE_ENDINGS = [".cpp", ".cc", ".cxx", ".c", ".pas", ".py"];

/** The checkers that come with testlib, which Hydro and UOJ know by name. */
const STANDARD_CHECKERS = new Map<string, Comparison>([
  ...["wcmp", "ncmp", "icmp", "hcmp"].map((name): [string, Comparison] => [name, { by: "tokens" }]),
  ...["yesno", "nyesno"].map((name): [string, Comparison] => [name, { by: "tokens", ignoreCase: true }]),
  ...[4, 6, 9].map((digits): [string, Comparison] => [`rcmp${digits}`, withinDigits(digits)]),
  ["dcmp", withinDigits(6)],
  ...["acmp", "rcmp"].map((name): [string, Comparison] => [name, { by: "tokens", absolute: 1.5e-6 }]),
  ["rncmp", { by: "tokens", absolute: 1.5e-5 }],
  ["lcmp", { by: "line-tokens" }],
  ["fcmp", { by: "exact-lines" }],
  ["bcmp", { by: "exact" }],
]);

export function builtin(comparison: Comparison): CheckerChoice {
  return { kind: "builtin", comparison };
}

/** Numbers may differ by 10^-digits, absolutely or relatively. */
export function withinDigits(digits: number): Comparison {
  const tolerance = Number(`1e-${digits}`);
  return { by: "tokens", absolute: tolerance, relative: tolerance };
}

export function standardChecker(folder: PackageFolder, name: string, file: string): CheckerChoice | undefined {
  const comparison = STANDARD_CHECKERS.get(name);
  if (comparison) return builtin(comparison);
  const advice = `copy checkers/${name}.cpp from testlib into the package, and name that file as the checker`;
  return folder.error("unsupported", `the checker ${name} is not built in; ${advice}`, { file });
}

export function toolAt(
  folder: PackageFolder,
  path: string,
  convention: JuryTool["convention"],
  file: string,
): JuryTool | undefined {
  const entry = folder.require(path, "the program", { file });
  return entry && { program: toProgram(folder, entry), convention, args: [] };
}

/** On these judges, an answer file is often only a note, such as "any order is right". */
export function asChecker(tool: JuryTool | undefined): CheckerChoice | undefined {
  return tool && { kind: "program", ...tool, hasFreeAnswers: true };
}

/** Desktop judges name a compiled checker. Its source must be beside it. */
export function toolFromSource(
  folder: PackageFolder,
  compiled: string,
  convention: JuryTool["convention"],
  file: string,
): JuryTool | undefined {
  const { dir, name } = posix.parse(normalPath(compiled));
  const stem = posix.join(dir, name);
  const source = SOURCE_ENDINGS.map((ending) => stem + ending).find((path) => folder.find(path, { file }));
  if (source) return toolAt(folder, source, convention, file);
  const cause = `the checker ${compiled} has no source, and ojpack runs no compiled file`;
  return folder.error("missing-file", `${cause}; put its source beside it, as ${stem}.cpp`, { file });
}

/**
 * Copies the testlib.h that is beside a zip or an XML file to where the file is unpacked. A testlib.h that another user
 * owns is not copied.
 */
export function copyTestlib(archive: string, unpacked: string): void {
  const [header, copy] = [join(dirname(archive), TESTLIB), join(unpacked, TESTLIB)];
  const stats = statSync(header, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.uid === statSync(archive).uid && !existsSync(copy)) copyFileSync(header, copy);
}

/** Judges supply testlib.h, so packages often lack it. One in the folder above is shared with the package. */
export function findTestlib(folder: PackageFolder, { checker, interactor }: Problem): Partial<Problem> {
  const tools = [checker.kind === "program" ? checker : [], interactor ?? []].flat();
  const user = tools.find(({ program }) => folder.peek(program.path).includes(TESTLIB))?.program.path;
  if (!user || folder.files(".", () => false).some(({ name }) => name === TESTLIB)) return {};
  const contestRoot = dirname(folder.root);
  const shared = join(contestRoot, TESTLIB);
  const stats = lstatSync(shared, { throwIfNoEntry: false });
  // In a folder such as /tmp, the file could belong to another user.
  if (stats?.isFile() && stats.uid === lstatSync(folder.root).uid) return { contestRoot, sharedSources: [shared] };
  if (!SYSTEM_HEADERS.some((headers) => existsSync(join(headers, TESTLIB)))) {
    const advice = `Get it from https://github.com/MikeMirzayanov/testlib, and put it beside the problem's folder, zip or XML file`;
    folder.warn("missing-testlib", `it needs ${TESTLIB}, which the package does not have. ${advice}`, { file: user });
  }
  return {};
}
