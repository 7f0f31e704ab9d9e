import { posix } from "node:path";
import type { ExportServices, PackedInclude, PackedProblem, PackedProgram } from "../../model/packed.ts";
import { javaClass } from "./scripts.ts";
import startScript from "./start-grader.py?raw";

/** Where a Python grader goes if it has the name of the file that starts it. */
const MOVED_DRIVER = "ojpack_grader.py";

export function includeFor({ includes }: PackedProblem, { language }: PackedProgram): PackedInclude | undefined {
  const ids = [language, language === "pypy" && "python", "default"];
  return ids.flatMap((id) => includes.filter((include) => include.language === id))[0];
}

/** The files, with what a judge needs to start the grader: Java's class Main, or the Python file `pythonMain`. */
export function startableFiles({ language, files, grader }: PackedInclude, pythonMain: string): Map<string, Buffer> {
  if (!grader) return files;
  const { solutionName, units, driver } = grader;
  const all = new Map(files);
  if (language === "java") {
    const entry = [driver ?? [], units].flat().find((unit) => /\bvoid\s+main\s*\(/.test(String(files.get(unit))));
    const started = entry && javaClass({ files, entry });
    if (!started || started === "Main") return files;
    const body = `public static void main(String[] words) throws Throwable {\n    ${started}.main(words);\n  }`;
    return all.set("Main.java", Buffer.from(`public class Main {\n  ${body}\n}\n`));
  }
  if (!/^(python|pypy)$/.test(language) || !driver) return files;
  const file = driver === pythonMain ? MOVED_DRIVER : driver;
  all.set(file, files.get(driver) as Buffer);
  const settings = [file, posix.parse(driver).name, solutionName, [...all.keys(), pythonMain]];
  return all.set(pythonMain, Buffer.from(`${startScript}\n\nstart(*${JSON.stringify(settings)})\n`));
}

/** What every judge does differently from ojpack with a grader. */
export function warnOfGraders({ includes, languages }: PackedProblem, services: ExportServices): void {
  for (const { path: file, language, startsProcesses, grader } of includes) {
    const flags = languages[language]?.flags ?? [];
    if (flags.length > 0)
      services.warn("export-flags", `the judge will compile it without ${flags.join(" ")}`, { file });
    if (startsProcesses) services.warn("export-runtime", "the judge must let submissions start processes", { file });
    if (grader && language !== "java") {
      services.warn("export-grader", "the judge puts it beside each submission, which can then read its text", {
        file,
      });
    }
  }
}
