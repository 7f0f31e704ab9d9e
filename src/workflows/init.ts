import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { problemJsonSchema } from "../formats/native/json-schema.ts";
import { Refusal } from "../model/diagnostic.ts";
import type { Outcome } from "../model/documents.ts";
import { toolkitFile } from "../model/toolkit.ts";

export interface InitOptions {
  lang: "typescript" | "cpp" | "python";
  interactive?: boolean;
  subtasks?: boolean;
}

const ENDINGS = { typescript: "ts", cpp: "cpp", python: "py" };

/** The first line of a problem.yaml, which gives editors completion. */
export const SCHEMA_COMMENT = "# yaml-language-server: $schema=.ojpack/problem.schema.json\n";

/** Writes a starter package. It adds files and never replaces one. */
export function init(
  directory: string,
  { lang, interactive, subtasks }: InitOptions,
): Outcome & { path: string; files: string[] } {
  const root = resolve(directory);
  const template = toolkitFile(interactive ? "templates/guess" : "templates/sum");
  const ending = ENDINGS[lang];
  const plan = ["head.yaml", subtasks ? "subtasks.yaml" : "pass-fail.yaml"].map((name) =>
    readFileSync(join(template, name)),
  );
  const name = `name: ${JSON.stringify(basename(root))}\n`;
  const files = new Map([
    ["problem.yaml", SCHEMA_COMMENT + name + plan.join("").replaceAll(".EXT", `.${ending}`)],
    ...readTree(join(template, "any")),
    ...readTree(join(template, ending)),
  ]);

  if (statSync(root, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Refusal("already-exists", "is a file, not a folder", { file: directory });
  }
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
