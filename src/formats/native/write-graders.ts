import { posix } from "node:path";
import { isProgramPart, isSource } from "../../model/file-kinds.ts";
import type { ExportServices, OutputFile, PackedInclude, PackedProblem } from "../../model/packed.ts";
import { under } from "../writing/scripts.ts";
import { stated } from "./write-settings.ts";

/** The files of graders/, and the `graders` section of problem.yaml. */
export function placeGraders(
  problem: PackedProblem,
  services: ExportServices,
): { files: OutputFile[]; settings: Map<string, unknown> } {
  const { includes, needsGrader } = problem;
  const plain = includes.filter((include) => !canBeSecret(include, problem));
  for (const { path } of plain) {
    const message = 'a submission can read these files, as on an ICPC judge; see "as_source" in the docs on graders';
    services.warn("grader-not-secret", message, { file: path });
  }
  const settings = stated({
    optional: (includes.length > 0 && !needsGrader) || undefined,
    as_source: plain.map(({ language }) => language),
    start_processes: includes.filter(({ startsProcesses }) => startsProcesses).map(({ language }) => language),
  });
  const files = includes.flatMap(({ language, files }) =>
    under(
      `graders/${language}`,
      [...files].map(([path, content]) => ({ path, content })),
    ),
  );
  return { files, settings };
}

/** If in doubt, the files stay visible to solutions, as they are in ICPC. That changes no verdict. */
function canBeSecret({ language, files, startsProcesses }: PackedInclude, { solutions }: PackedProblem): boolean {
  const names = [...files.keys()];
  if (startsProcesses || !["c", "cpp", "java"].includes(language) || !names.every(isProgramPart)) return false;
  const texts = [...files.values(), ...solutions.flatMap((solution) => [...solution.files.values()])];
  const includesSource = texts.some((text) =>
    [...String(text).matchAll(/^\s*#\s*include\s*["<]([^">\n]+)/gm)].some(([, path = ""]) => isSource(path)),
  );
  return !includesSource && !names.some((name) => posix.parse(name).name === "solution");
}
