import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readContest } from "../formats/contest/read.ts";
import { contestJsonSchema } from "../formats/contest/schema.ts";
import { CONTEST_FILE, hasContestFile } from "../formats/contest/settings.ts";
import { problemJsonSchema } from "../formats/native/json-schema.ts";
import { isPackage } from "../formats/read.ts";
import { Refusal, warning } from "../model/diagnostic.ts";
import type { Outcome } from "../model/documents.ts";
import { toolkitFile } from "../model/toolkit.ts";

export interface InitOptions {
  lang?: "typescript" | "cpp" | "python";
  kind?: keyof typeof EXAMPLES;
  interactive?: boolean;
  subtasks?: boolean;
  contest?: boolean;
}

/** A problem of each of these kinds starts as a copy of its example. */
const EXAMPLES = {
  grader: "running-median",
  "two-passes": "card-trick",
  "output-only": "queens",
  optimisation: "delivery",
};

const ENDINGS = { typescript: "ts", cpp: "cpp", python: "py" };

/** The first line of a problem.yaml, which gives editors completion. */
export const SCHEMA_COMMENT = "# yaml-language-server: $schema=.ojpack/problem.schema.json\n";

type Started = Outcome & { path: string; files: string[] };

/** Writes a starter package or contest. It adds files and never replaces one. */
export async function init(directory: string, options: InitOptions): Promise<Started> {
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Refusal("already-exists", "is a file, not a folder", { file: directory });
  }
  const fixed = (["lang", "interactive", "subtasks"] as const).find((name) => options[name]);
  if (options.kind && fixed) throw new Refusal("usage", `--kind copies an example as it is, so it takes no --${fixed}`);
  if (options.contest) return startContest(directory, options);
  const started = startPackage(directory, options);
  const [parent, folder] = [dirname(started.path), basename(started.path)];
  const contest = hasContestFile(parent) ? (await readContest(parent)).value : undefined;
  if (contest && !contest.problems.some((problem) => problem.folder === folder)) {
    const file = join(directory, "..", CONTEST_FILE);
    started.diagnostics.push(
      warning("not-in-contest", `add ${folder} to "problems" to make it part of the contest`, { file }),
    );
  }
  return started;
}

/** Its problems are the packages that the folder already holds, or else a starter package. */
function startContest(directory: string, options: InitOptions): Started {
  const root = resolve(directory);
  const taken = [CONTEST_FILE, "problem.yaml"].find((name) => existsSync(join(root, name)));
  if (taken) {
    const cause = "already exists; a new contest needs a folder that is neither a contest nor a package";
    throw new Refusal("already-exists", cause, { file: join(directory, taken) });
  }
  const present = existsSync(root)
    ? readdirSync(root).filter((name) => name[0] !== "." && isPackage(join(root, name)))
    : [];
  const starter = options.kind ? EXAMPLES[options.kind] : options.interactive ? "guess" : "sum";
  const files = present.length > 0 ? [] : startPackage(join(directory, starter), options).files;
  const text = readFileSync(toolkitFile("templates/contest.yaml"), "utf8");
  const problems = (present.length > 0 ? present.sort() : [starter]).map((name) => JSON.stringify(name)).join(", ");
  const filled = text.replace(/NAME|PROBLEMS/g, (key) => (key === "NAME" ? JSON.stringify(basename(root)) : problems));
  writeFileSync(join(root, CONTEST_FILE), filled, { flag: "wx" });
  mkdirSync(join(root, ".ojpack"), { recursive: true });
  writeFileSync(join(root, ".ojpack/contest.schema.json"), `${JSON.stringify(contestJsonSchema(), null, 2)}\n`);
  if (!existsSync(join(root, ".gitignore"))) writeFileSync(join(root, ".gitignore"), "out/\n", { flag: "wx" });
  return { path: root, files: [CONTEST_FILE, ...files.map((file) => join(starter, file))], diagnostics: [] };
}

function templateFiles({ lang = "typescript", interactive, subtasks }: InitOptions): Map<string, string> {
  const template = toolkitFile(interactive ? "templates/guess" : "templates/sum");
  const ending = ENDINGS[lang];
  const plan = ["head.yaml", subtasks ? "subtasks.yaml" : "pass-fail.yaml"].map((name) =>
    readFileSync(join(template, name)),
  );
  return new Map([
    ["problem.yaml", plan.join("").replaceAll(".EXT", `.${ending}`)],
    ...readTree(join(template, "any")),
    ...readTree(join(template, ending)),
  ]);
}

/** Without its title, and without what a build of the example has left there. */
function exampleFiles(name: string): Map<string, string> {
  const files = new Map(readTree(toolkitFile(`examples/${name}`)).filter(([path]) => !/^(tests|out)\//.test(path)));
  return files.set("problem.yaml", files.get("problem.yaml")?.replace(/^name:.*\n/m, "") ?? "");
}

function startPackage(directory: string, options: InitOptions): Started {
  const root = resolve(directory);
  const files = options.kind ? exampleFiles(EXAMPLES[options.kind]) : templateFiles(options);
  files.set("problem.yaml", `${SCHEMA_COMMENT}name: ${JSON.stringify(basename(root))}\n${files.get("problem.yaml")}`);
  const taken = [...files.keys()].find((path) => existsSync(join(root, path)));
  if (taken)
    throw new Refusal("already-exists", "already exists; init replaces nothing", { file: join(directory, taken) });
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { flag: "wx" });
  }
  addEditorSupport(root);
  return { path: root, files: [...files.keys()], diagnostics: [] };
}

/** The schema of problem.yaml and the types of `import "ojpack"`, which a package needs no node_modules for. */
export function addEditorSupport(root: string): void {
  cpSync(toolkitFile("dist/types"), join(root, ".ojpack/types"), { recursive: true });
  writeFileSync(join(root, ".ojpack/problem.schema.json"), `${JSON.stringify(problemJsonSchema(), null, 2)}\n`);
  const compilerOptions = {
    ...{ target: "ES2023", module: "preserve", moduleResolution: "bundler", moduleDetection: "force" },
    ...{ strict: true, skipLibCheck: true, allowImportingTsExtensions: true, noEmit: true },
    paths: { ojpack: ["./.ojpack/types/index.d.ts"] },
  };
  const optional = { "tsconfig.json": `${JSON.stringify({ compilerOptions }, null, 2)}\n`, ".gitignore": "out/\n" };
  for (const [name, text] of Object.entries(optional)) {
    if (!existsSync(join(root, name))) writeFileSync(join(root, name), text, { flag: "wx" });
  }
}

function readTree(folder: string): [string, string][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((location) => [relative(folder, location), readFileSync(location, "utf8")]);
}
