import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { openBench, ready, rejection } from "../testing/bench.ts";

const { submit, newPackage, run, outputOf } = openBench();

test.each([
  ["a sloppy script", "a.js", "total = 010; with (Math) console.log(max(total, 1)); return;"],
  ["a main guard", "a.js", "module.exports = 8; if (require.main === module) console.log(module.exports);"],
  ["a main guard beside imports", "a.ts", 'import "node:fs";\nif (require.main === module) console.log(8);'],
  ["top-level await", "a.mjs", "console.log(await 8);"],
  [
    "await beside require",
    "a.ts",
    'await 0;\nif (require.main === module) console.log(require("path").basename("/8"));',
  ],
  [
    "a require of its own",
    "a.mjs",
    'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\nconsole.log(require("path").basename(await "/8"));',
  ],
  [
    "import.meta",
    "a.mjs",
    "const meta = 8;\nif (import.meta.url.endsWith(process.argv[1].slice(-20)) && import.meta.main) console.log(meta);",
  ],
  ["a default export in a solution", "a.ts", "export default 1;\nconsole.log(8);"],
])("runs %s", async (_, name, source) => {
  const compiled = await submit(name, source);
  expect(ready(compiled).isModule).toBe(false);
  expect(await outputOf(compiled)).toBe("8");
});

test("does not run the main part of an imported module", async () => {
  const guards = ["require.main === module", "import.meta.main", "import.meta.filename === process.argv[1]"];
  const { compile } = newPackage({
    "generators/a.ts": 'import { N } from "../solutions/b.ts";\nconsole.log(N);',
    "solutions/b.ts": `export const N = 8;\n${guards.map((guard) => `if (${guard}) console.log("main");`).join("\n")}`,
  });
  expect(await outputOf(await compile("generators/a.ts", "tool"))).toBe("8");
  expect(await outputOf(await compile("solutions/b.ts", "solution"))).toBe("main\nmain\nmain");
});

test("rejects a faulty regular expression", async () => {
  expect(rejection(await submit("a.js", "console.log(/(/);"))).toMatch(/^a\.js: SyntaxError: Invalid regular/);
});

test("ignores the settings of the folders around it", async () => {
  const { compile } = newPackage({
    "solutions/package.json": '{ "type": "module" }',
    "solutions/tsconfig.json": '{ "compilerOptions": { "alwaysStrict": true } }',
    "solutions/a.js": 'total = require("./eight.json"); console.log(total);',
    "solutions/eight.json": "8",
  });
  expect(await outputOf(await compile("solutions/a.js", "solution"))).toBe("8");
});

test("makes a self-contained module of a tool with a default export", async () => {
  const source =
    'import { defineInput } from "ojpack";\nimport { N } from "../lib/n.ts";\nexport default [typeof defineInput, N];';
  const { compile, write } = newPackage({ "checker/a.ts": source, "lib/n.ts": "export const N: number = 8;" });
  const { isModule, bundle = "", id } = ready(await compile("checker/a.ts", "tool"));
  expect(isModule).toBe(true);
  expect(createRequire(import.meta.url)(bundle).default).toEqual(["function", 8]);
  const map = JSON.parse(atob(readFileSync(bundle, "utf8").split("base64,").at(-1) ?? ""));
  expect(map.sources).toEqual(expect.arrayContaining(["checker/a.ts", "lib/n.ts"]));
  write({ "checker/a.ts": `// A comment.\n${source}` });
  expect(ready(await compile("checker/a.ts", "tool")).id).toBe(id);
});

test("leaves any other tool a script", async () => {
  const { compile } = newPackage({ "checker/a.js": "switch (1) { default: with (Math) console.log(abs(-8)); }" });
  const compiled = await compile("checker/a.js", "tool");
  expect(ready(compiled).isModule).toBe(false);
  expect(await outputOf(compiled)).toBe("8");
});

test("fails on a missing file only where the call that loads it is reached", async () => {
  const { compile } = newPackage({
    "a/main.js": 'if (process.env.LOCAL) require("./debug"), require("chalk");\nconsole.log(require("./eight"));',
    "a/eight.js": "module.exports = 8;",
  });
  expect(await outputOf(await compile("a"))).toBe("8");
  expect((await run(await submit("a.js", 'require("./debug");'))).stderr).toContain("Cannot find module");
  expect(rejection(await submit("a.mjs", 'import "./debug.js";'))).toContain("Could not resolve");
});

test.each(["new Float64Array(1e5)", "kept.slice()", "Buffer.alloc(8e5)"])(
  "does not count dead buffers of %s",
  async (fresh) => {
    const source = `let kept = new Float64Array(1e5);
for (let i = 0; i < 500; i++) { const next = ${fresh}; next.fill(kept[0] + 1); kept = next; }
console.log(kept[0] % 256, kept instanceof kept.constructor);`;
    expect(await outputOf(await submit("a.js", source))).toBe("244 true");
  },
);
