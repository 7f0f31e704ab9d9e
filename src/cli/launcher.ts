#!/usr/bin/env node
// Loads each bundle with V8's compiled code for it, which halves the start. V8 ignores code from another Node.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";

const loaded = new Map<string, object>();

function load(id: string): object {
  if (!id.startsWith("./")) return require(id);
  const known = loaded.get(id);
  if (known) return known;
  const filename = `${__dirname}/cli/${id.slice(2)}`;
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: readFileSync(`${filename}.v8`) });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, bundle.exports, load, filename);
  loaded.set(id, bundle.exports);
  return bundle.exports;
}

(load("./main.js") as typeof import("./main.ts")).main(process.argv.slice(2));
