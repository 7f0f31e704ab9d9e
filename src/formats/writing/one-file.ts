import {
  type ExportServices,
  type OutputFile,
  type PackedProblem,
  type PackedTool,
  Unsupported,
} from "../../model/packed.ts";
import { type AdapterSpec, adapterSource, wrapped } from "./adapter/adapter.ts";
import { refuseExtraCredit } from "./demands.ts";
import { isOneUnit, lostFlags, selfContained } from "./inline.ts";
import { ceilings } from "./terms.ts";

/** A judge that compiles one C++ file as its checker or interactor. */
export interface OneFileJudge {
  name: string;
  /** The C++ standards that it supports, the preferred one first. */
  standards: string[];
  hasPython: boolean;
  /** It also runs a bundled definition, from a file beside the adapter. */
  hasNode?: boolean;
}

/** Linux allows one argument 128 kB. */
const MAX_SCRIPT_BYTES = 120_000;

/** The problem's comparison, checker or interactor as one C++ file that the judge can call. */
export async function oneFileJury(
  problem: PackedProblem,
  target: OneFileJudge,
  calling: Pick<AdapterSpec, "judge" | "counting" | "terms">,
  services: ExportServices,
): Promise<{ source: Buffer; standard: string; bundle?: OutputFile }> {
  const { comparison, checker, interactor } = problem;
  const [preferred = ""] = target.standards;
  const tool = interactor ?? checker;
  if (!tool) return { source: Buffer.from(adapterSource({ ...calling, comparison })), standard: preferred };
  const role = interactor ? "interactor" : "checker";
  const refuse = (cause: string): Unsupported => new Unsupported("export-checker", cause, { file: tool.path });
  if (checker && interactor)
    throw refuse(`${target.name} runs no checker after an interactor; have the interactor decide`);
  refuseExtraCredit(problem, target.name);
  const adapter = (command: string[]): Buffer =>
    Buffer.from(adapterSource({ ...calling, comparison, ceilings: ceilings(problem), [role]: wrapped(tool, command) }));

  const script = tool.files.get(tool.entry) as Buffer;
  if (target.hasNode && tool.isModule) {
    services.warn("export-runtime", "the judge's machines need Node.js 20 or later to run it", { file: tool.path });
    const path = `${role}.js`;
    return { source: adapter(["node", `./${path}`]), standard: preferred, bundle: { path, content: script } };
  }
  if (target.hasPython && /^(python|pypy)$/.test(tool.language)) {
    if (tool.files.size > 1 || script.length > MAX_SCRIPT_BYTES) {
      throw refuse(`for ${target.name}, it must be one Python file of at most ${MAX_SCRIPT_BYTES / 1000} kB`);
    }
    services.warn("export-runtime", "the judge's machines need python3 to run it", { file: tool.path });
    return { source: adapter(["python3", "-c", String(script)]), standard: preferred };
  }
  if (!isOneUnit(tool)) {
    const advice = tool.isModule && !interactor ? ", or declare the built-in that it is `equivalentTo`" : "";
    throw refuse(`${target.name} cannot run it; write it as one C++ file${advice}`);
  }
  const [lost] = lostFlags(tool);
  if (lost) throw refuse(`${target.name} cannot compile it with ${lost}`);
  const own = selfContained(tool);
  const source =
    calling.judge === "testlib" && !problem.mayScore && !interactor && usesTestlib(tool)
      ? own
      : Buffer.concat([adapter([""]), own]);
  let fault: string | undefined;
  for (const standard of target.standards) {
    fault = await services.compileFault(source, standard);
    if (!fault) return { source, standard };
  }
  throw refuse(`${target.name} compiles it as ${target.standards.join(" or ")}, which fails:\n${fault}`);
}

function usesTestlib({ convention, args, files }: PackedTool): boolean {
  return (
    convention === "testlib" && args.length === 0 && [...files.keys()].some((path) => /(^|\/)testlib\.h$/.test(path))
  );
}
