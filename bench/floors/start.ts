import { buildSync } from "esbuild";
import { type Bench, type Floor, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { run } from "../process.ts";

const IDLE = 'import yargs from "yargs"; yargs(["build"]).command("build", "", {}, () => console.log("{}")).parse();';

/** Like ojpack's own launcher, it starts from the code that V8 compiled in an earlier run. */
const LOADER = `const { readFileSync, writeFileSync } = require("fs");
const isFirst = process.argv[2];
const script = new (require("vm").Script)(readFileSync("idle.js", "utf8"), isFirst ? {} : { cachedData: readFileSync("code") });
script.runInThisContext()(require);
if (isFirst) writeFileSync("code", script.createCachedData());`;

/** What any command line on Node and yargs takes before it does anything. */
export async function emptyCommand(bench: Bench): Promise<Floor> {
  const cwd = newFolder(bench, "floor/command");
  buildSync({
    ...{ stdin: { contents: IDLE, resolveDir: "." }, outfile: `${cwd}/idle.js`, bundle: true, minify: true },
    ...{ platform: "node", format: "cjs", banner: { js: "(function (require) {" }, footer: { js: "})" } },
    // The real one takes longer to load than all the rest, and ojpack avoids it.
    alias: { "string-width": "./src/cli/terminal/width.ts" },
    define: { "import.meta.url": JSON.stringify(`file://${cwd}/idle.js`) },
  });
  writeFiles(cwd, { "load.cjs": LOADER });
  await run([process.execPath, "load.cjs", "first"], { cwd });
  return {
    name: "Node and yargs alone",
    measure: async () => (await run([process.execPath, "load.cjs"], { cwd })).seconds,
  };
}
