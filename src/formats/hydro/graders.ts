import { type ExportServices, type PackedInclude, type PackedProblem, Unsupported } from "../../model/packed.ts";
import { startableFiles, warnOfGraders } from "../writing/graders.ts";
import { shellLine } from "../writing/scripts.ts";
import { LANGUAGES } from "./languages.ts";

const PYTHON_MAIN = "ojpack_start.py";

/** Hydro copies these beside each submission, and runs compile.sh in place of the language's own command. */
export function hydroGraders(problem: PackedProblem, services: ExportServices): Map<string, string | Buffer> {
  const all = new Map<string, string | Buffer>();
  if (problem.includes.length === 0) return all;
  const branches = problem.includes.map((include) => {
    const refuse = (cause: string): Unsupported => new Unsupported("export-grader", cause, { file: include.path });
    if (!problem.needsGrader || !include.grader) {
      throw refuse('Hydro takes only function graders, with neither "optional" nor "as_source"');
    }
    const files = startableFiles(include, PYTHON_MAIN);
    for (const [path, content] of files) {
      if (path.includes("/")) throw refuse(`Hydro takes no subfolder, such as that of ${path}`);
      // Hydro stores a Java submission under this name.
      const name = path === "Main.java" ? "Main.java.txt" : path;
      if (String(all.get(name) ?? content) !== String(content)) throw refuse(`two graders have a ${path}; rename one`);
      all.set(name, content);
    }
    const lines = compileLines(include, files);
    if (!lines) throw refuse("Hydro takes a grader that starts the program, in C, C++, Java or Python");
    return `  ${idsOf(include).join(" | ")})\n${lines.map((line) => `    ${line}\n`).join("")}    ;;\n`;
  });
  warnOfGraders(problem, services);
  return all.set("compile.sh", `set -e\ncase "$HYDRO_LANG" in\n${branches.join("")}esac\n`);
}

export function gradedLanguages({ includes }: PackedProblem): string[] {
  return [...new Set(includes.flatMap(idsOf))];
}

/** A grader is seldom written for C++98 or Python 2. */
function idsOf({ language }: PackedInclude): string[] {
  const ids = language === "python" ? [LANGUAGES.python, LANGUAGES.pypy] : [LANGUAGES[language]];
  return ids.flatMap((list = []) => list).filter((id) => !/^py$|98/.test(id));
}

/** Each leaves the file that Hydro's usual command for the language runs. */
function compileLines({ language, grader }: PackedInclude, files: Map<string, Buffer>): string[] | undefined {
  const { units = [], solutionName, driver } = grader ?? {};
  if (language === "c") return [`gcc -std=gnu17 -O2 -o foo ${shellLine(units)} foo.c -lm`];
  if (language === "cpp") return [`g++ -std=gnu++20 -O2 -o foo ${shellLine(units)} foo.cc -lm`];
  if (language === "java" && files.has("Main.java")) {
    return [
      "name=$(grep -oPm1 '^\\W*public\\s+(final\\s+)?class\\s+\\K\\w+' Main.java || echo Submitted)",
      'mv Main.java "$name.java"',
      "cp Main.java.txt Main.java",
      "javac -d . -encoding utf8 -XDdiags.showSource=false *.java",
      "jar cf Main.jar *.class",
    ];
  }
  if (!/^(python|pypy)$/.test(language) || !driver) return undefined;
  // Only the file `foo` is kept for the run, so the submission's text is embedded in it.
  const unpack = `open('${solutionName}.py', 'wb').write(%r); import runpy; runpy.run_path('${PYTHON_MAIN}', run_name='__main__')`;
  const pack = `code = open('foo.py', 'rb').read(); compile(code, 'foo.py', 'exec'); print("${unpack}" % code)`;
  return [`${shellLine(["python3", "-c", pack])} > foo`];
}
