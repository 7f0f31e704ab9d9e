import { build } from "esbuild";
import { rawText } from "../scripts/raw-text.ts";

// Under node_modules, so that it finds the packages and stays out of dist/, which is published.
await build({
  entryPoints: { bench: "bench/main.ts", strength: "bench/strength/main.ts" },
  outdir: "node_modules/.cache",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  plugins: [rawText],
  // As in the command line's bundle, `import()` becomes `require`, which alone sees tree-sitter's exports.
  supported: { "dynamic-import": false },
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
});
