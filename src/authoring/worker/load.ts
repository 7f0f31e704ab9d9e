import { readFileSync } from "node:fs";
import { createRequire, SourceMap } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";
import type { ModuleDefinition } from "../definitions.ts";
import type { Failure } from "./wire.ts";

const MAKERS = {
  input: "defineInput",
  generator: "defineGenerator",
  checker: "defineChecker",
  interactor: "defineInteractor",
};

const SET_LIMIT = "Node can tell at most 2^24 unsorted values apart";

/** Runs the bundle as CommonJS whatever its name, and without Node's search for a package.json that it may not read. */
export function loadDefinition(bundle: string): ModuleDefinition {
  const module: { exports: { default?: ModuleDefinition } } = { exports: {} };
  const names = ["module", "exports", "require", "__filename", "__dirname"];
  const run = compileFunction(readFileSync(bundle, "utf8"), names, { filename: bundle });
  run(module, module.exports, createRequire(bundle), bundle, dirname(bundle));
  const definition = module.exports.default;
  if (definition && Object.hasOwn(MAKERS, definition.ojpack)) return definition;
  throw new Error(`its default export must come from one of ${Object.values(MAKERS).join(", ")}`);
}

export function expectKind<Kind extends ModuleDefinition["ojpack"]>(
  definition: ModuleDefinition,
  kind: Kind,
): Extract<ModuleDefinition, { ojpack: Kind }> {
  if (definition.ojpack === kind) return definition as Extract<ModuleDefinition, { ojpack: Kind }>;
  throw new Error(`its default export comes from ${MAKERS[definition.ojpack]}, but ${MAKERS[kind]} is needed here`);
}

/** The message, and the innermost place in the author's own files. The source map is read only now. */
export function explain(thrown: unknown, bundle: string): Failure {
  if (!(thrown instanceof Error)) return { message: `threw ${String(thrown).slice(0, 10_000)}` };
  const said = (thrown.name === "Error" ? thrown.message : String(thrown)).slice(0, 10_000);
  const message = /^RangeError: (Set|Map) maximum size/.test(said) ? `${said}: ${SET_LIMIT}` : said;
  const encoded = readFileSync(bundle, "utf8").split("sourceMappingURL=data:application/json;base64,").slice(1).at(-1);
  if (!encoded) return { message };
  const map = new SourceMap(JSON.parse(Buffer.from(encoded, "base64").toString()));
  for (const frame of thrown.stack?.split(`${bundle}:`).slice(1) ?? []) {
    const [line = 1, column = 1] = frame.split(":", 2).map((text) => Number.parseInt(text, 10));
    const entry = map.findEntry(line - 1, column - 1);
    if ("originalSource" in entry) return { message, file: entry.originalSource, line: entry.originalLine + 1 };
  }
  return { message };
}
