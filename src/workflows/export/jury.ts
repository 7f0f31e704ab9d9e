import { posix } from "node:path";
import { BUILTIN_CHECKERS } from "../../formats/native/builtin-checkers.ts";
import { readAdapter, type WrappedTool } from "../../formats/writing/adapter/adapter.ts";
import type { Jury } from "../../judge/jury/jury.ts";
import { languageOf } from "../../languages/catalog.ts";
import type { PackedProblem, PackedTool } from "../../model/packed.ts";
import type { Problem } from "../../model/problem.ts";
import type { Packer } from "./packer.ts";

type PackedJury = Pick<PackedProblem, "comparison" | "checker" | "interactor">;

/** The comparison, checker and interactor. `isUnwrapped`: they were taken out of an adapter that ojpack exported. */
export async function packJury(
  { problem, programs }: Jury,
  packer: Packer,
): Promise<PackedJury & { isUnwrapped: boolean; mayScore: boolean }> {
  const { checker, interactor } = programs;
  let packed: PackedJury = { interactor: interactor && (await packer.tool(interactor, "interactor")) };
  if (checker) {
    const definition = interactor ? undefined : await checker.definition();
    packed.comparison = BUILTIN_CHECKERS.get(definition?.equivalentTo ?? "");
    if (!packed.comparison) packed.checker = await packer.tool(checker, "checker");
  } else if (problem.checker.kind === "builtin" && interactor?.tool.convention !== "icpc") {
    // An ICPC interactor writes no file to compare.
    packed.comparison = problem.checker.comparison;
  }
  const outer = packed.interactor ?? packed.checker;
  const inner = outer?.convention === "icpc" ? unwrap(outer) : undefined;
  const canScore = [packed.checker, packed.interactor].some((tool) => tool && mayScore(tool, problem));
  packed = inner ?? packed;
  const isSilent = [packed.checker, packed.interactor].every((tool) => !tool || tool.points === "none");
  return { ...packed, isUnwrapped: inner !== undefined, mayScore: canScore && !isSilent };
}

/** An ICPC program gives no points if its package is pass-fail, or is graded without its scores. */
function mayScore({ convention, points }: PackedTool, { scoring, policy }: Problem): boolean {
  if (convention === "hustoj" || convention === "qduoj") return false;
  if (convention !== "icpc" || points === "absolute") return true;
  return scoring.kind === "subtasks" || !policy.foreignPrograms;
}

function unwrap(outer: PackedTool): PackedJury | undefined {
  const isScripted = outer.language === "scripts";
  const source = outer.files.get(isScripted ? "adapter.cpp" : outer.entry);
  const { spec, rest } = (source && readAdapter(source)) ?? {};
  if (!spec || !rest) return undefined;
  // A bundled definition can ask for another pass only through its adapter.
  if (spec.passes?.byOutput === false && (spec.interactor ?? spec.checker)?.convention === "testlib") return undefined;
  const restore = (wrapped: WrappedTool | undefined): PackedTool | undefined => {
    if (!wrapped) return undefined;
    const { command, flags = [], files: names = [outer.entry] } = wrapped;
    const { convention, args, points, extraCredit } = wrapped;
    const files = new Map(names.map((name) => [name, (wrapped.files && outer.files.get(name)) || rest]));
    const [entry = ""] = names;
    const language =
      command[0] === "pypy3" ? "pypy" : (languageOf({ path: entry, location: `/${entry}` }, {}) ?? "scripts");
    const units = names.filter((name) => posix.extname(name) === posix.extname(entry));
    return { path: outer.path, language, files, units, entry, flags, convention, args, points, extraCredit };
  };
  const paths = [spec.checker, spec.interactor].flatMap((wrapped) => wrapped?.files ?? []);
  if (!paths.every((path) => outer.files.has(path))) return undefined;
  const [checker, interactor] = [restore(spec.checker), restore(spec.interactor)];
  if ([checker, interactor].some((tool) => tool?.language === "scripts")) return undefined;
  return { comparison: spec.comparison, checker, interactor };
}
