import { buildSync } from "esbuild";
import { type Bench, type Floor, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { run } from "../process.ts";

const IDLE = `import { readdirSync, statSync } from "fs";
import yargs from "yargs";
const look = () => readdirSync(process.env.PACKAGE, { recursive: true }).map((path) => statSync(process.env.PACKAGE + "/" + path));
yargs(["build"]).command("build", "", {}, () => console.log(look().length)).parse();`;

/** Like ojpack's own launcher, it starts from the code that V8 compiled in an earlier run. */
const LOADER = `const { readFileSync, writeFileSync } = require("fs");
const isFirst = process.argv[2];
const script = new (require("vm").Script)(readFileSync("idle.js", "utf8"), isFirst ? {} : { cachedData: readFileSync("code") });
script.runInThisContext()(require);
if (isFirst) writeFileSync("code", script.createCachedData());`;

/** The least that a command line on Node and yargs must do to learn that no file of a package has changed. */
export async function lookAlone(bench: Bench, packageFolder: string): Promise<Floor> {
  const cwd = newFolder(bench, "floor/command");
  buildSync({
    ...{ stdin: { contents: IDLE, resolveDir: "." }, outfile: `${cwd}/idle.js`, bundle: true, minify: true },
    ...{ platform: "node", format: "cjs", banner: { js: "(function (require) {" }, footer: { js: "})" } },
    // The real one takes longer to load than all the rest, and ojpack avoids it.
    alias: { "string-width": "./src/cli/terminal/width.ts" },
    define: { "import.meta.url": JSON.stringify(`file://${cwd}/idle.js`) },
  });
  writeFiles(cwd, { "load.cjs": LOADER });
  const call = { cwd, env: { PACKAGE: packageFolder } };
  await run([process.execPath, "load.cjs", "first"], call);
  return {
    name: "Node, yargs and a `stat` of each file",
    measure: async () => (await run([process.execPath, "load.cjs"], call)).seconds,
  };
}
