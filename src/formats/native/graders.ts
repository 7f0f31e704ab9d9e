import { posix } from "node:path";
import { isBinaryName, isClutter, isHeader, isProgramPart, isSource } from "../../model/file-kinds.ts";
import type { Attachment, FunctionGrader, Problem, SolutionInclude } from "../../model/problem.ts";
import type { Entry } from "../package-folder.ts";
import type { Config } from "./config.ts";

const SPELLINGS: Record<string, string> = { "c++": "cpp", py: "python", python3: "python" };

export function readGraders(
  config: Config,
  attachments: Attachment[],
): Pick<Problem, "solutionIncludes" | "needsGrader"> {
  const { folder, settings, at } = config;
  const { optional, as_source: plain = [], start_processes: starters = [] } = settings.graders;
  const solutionIncludes: Record<string, SolutionInclude> = {};
  for (const entry of folder.list("graders").filter(({ name }) => !isClutter(name))) {
    const where = { file: entry.path };
    const id = SPELLINGS[entry.name.toLowerCase()] ?? entry.name.toLowerCase();
    if (!entry.isFolder) {
      const message = "a grader's files belong in a folder that is named after their language, such as graders/cpp/";
      if (isProgramPart(entry.name)) folder.error("invalid-grader", message, where);
      continue;
    }
    if (Object.hasOwn(solutionIncludes, id)) folder.error("invalid-grader", `is a second grader for ${id}`, where);
    if (folder.files(entry.path).every(({ name }) => isClutter(name))) continue;
    const grader = plain.includes(id) ? undefined : readGrader(config, entry, attachments);
    solutionIncludes[id] = { location: entry.target, startsProcesses: starters.includes(id), grader };
  }
  for (const key of ["as_source", "start_processes"] as const) {
    const absent = settings.graders[key]?.find((id) => !Object.hasOwn(solutionIncludes, id));
    if (absent) folder.error("invalid-value", `there is no grader in graders/${absent}/`, at("graders", key));
  }
  return { solutionIncludes, ...(Object.keys(solutionIncludes).length > 0 && !optional && { needsGrader: true }) };
}

function readGrader({ folder, settings }: Config, home: Entry, attachments: Attachment[]): FunctionGrader {
  const { solution_name: solutionName = "solution" } = settings.graders;
  // A backup or a compiled copy would be taken for data, which a solution can read.
  const files = folder
    .files(home.path)
    .map(({ path }) => posix.relative(home.path, path))
    .filter((path) => !path.split("/").some(isClutter) && !isBinaryName(posix.basename(path)));
  const rival = files.find((path) => isSource(path) && posix.parse(path).name === solutionName);
  if (rival) {
    const message = "has the name that each solution gets; a template belongs in attachments/";
    folder.error("invalid-grader", message, { file: `${home.path}/${rival}` });
  }
  const headers = files.filter(isHeader);
  const attached = new Set(attachments.map(({ path }) => posix.basename(path)));
  const handedOut = headers.filter((path) => attached.has(posix.basename(path)));
  return { files, publicFiles: handedOut.length > 0 ? handedOut : headers, solutionName };
}
