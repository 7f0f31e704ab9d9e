import { type ExportServices, type OutputFile, type PackedProblem, Unsupported } from "../../model/packed.ts";
import { warnOfGraders } from "../writing/graders.ts";
import { inlineHeaders } from "../writing/inline.ts";

const ENDINGS: Record<string, string> = { c: "c", cpp: "cpp", python: "py" };

/** CMS takes one source for each language, and headers. Beside a manager it calls that source a stub. */
export function cmsGraders(problem: PackedProblem, services: ExportServices): OutputFile[] {
  const { includes, interactor, shortName } = problem;
  const written = new Map<string, Buffer>();
  for (const { path: file, language, files, grader } of includes) {
    const refuse = (cause: string): Unsupported => new Unsupported("export-grader", cause, { file });
    if (!grader) throw refuse("CMS takes only function graders");
    if (!ENDINGS[language]) {
      services.warn(
        "export-grader",
        "is left out, since CMS would need other class or file names; do not allow this language there",
        { file },
      );
      continue;
    }
    const [unit, another] = grader.units;
    if (another) throw refuse(`CMS takes one source for each language, and ${another} is a second`);
    for (const [path, bytes] of files) {
      const name = path === unit ? `${interactor ? "stub" : "grader"}.${ENDINGS[language]}` : path;
      if (path !== unit && !/^[^/]+\.h$/.test(path))
        throw refuse(`CMS takes only .h files beside a grader, and not ${path}`);
      // task-maker copies only the headers that the solution includes.
      const whole =
        language !== "python" && path === unit
          ? inlineHeaders({ path: file, language, files, units: [unit], entry: unit, flags: [] }, unit)
          : bytes;
      const content =
        language === "python" ? Buffer.concat([importAlias(grader.solutionName, shortName), bytes]) : whole;
      if (written.get(name)?.equals(content) === false) throw refuse(`two graders have a ${name}; rename one`);
      written.set(name, content);
    }
  }
  if (includes.length > 0 && written.size === 0)
    throw new Unsupported("export-grader", "CMS takes graders in C, C++ and Python");
  warnOfGraders(problem, services);
  return [...written].map(([name, content]) => ({ path: `sol/${name}`, content }));
}

/** CMS stores a submission under the task's name. */
function importAlias(expected: string, stored: string): Buffer {
  const rename = `${JSON.stringify(stored)} if name == ${JSON.stringify(expected)} else name`;
  return Buffer.from(`import builtins
builtins.__import__ = (lambda load: lambda name, *rest, **keys: load(${rename}, *rest, **keys))(__import__)
`);
}
