import { posix } from "node:path";
import type { ExportServices, PackedProgram } from "../../model/packed.ts";
import { isOneUnit, lostFlags, selfContained } from "./inline.ts";

/** For a format that holds a solution as one file. Undefined, with a warning, where that would change it. */
export function solutionAsFile(
  solution: PackedProgram,
  { warn }: ExportServices,
): { content: Buffer; ending: string } | undefined {
  const { files, entry, path } = solution;
  const [flag] = lostFlags(solution);
  if (flag || (files.size > 1 && !isOneUnit(solution))) {
    warn("solution-left-out", `is left out, since it needs ${flag ?? "several files"}`, { file: path });
    return undefined;
  }
  return {
    content: isOneUnit(solution) ? selfContained(solution) : (files.get(entry) as Buffer),
    ending: posix.extname(entry),
  };
}
