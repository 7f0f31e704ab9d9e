// Runs one script on many inputs in this one process, and prints a hash of each output. It stops at the
// first input on which the script throws, is slow, or prints something unexpected.
const { hash } = require("node:crypto");
const fs = require("node:fs");
const { format } = require("node:util");
const vm = require("node:vm");

const { bundle, cpuMs, runs } = JSON.parse(fs.readFileSync(0, "utf8"));
const EXIT = Symbol("exit");
let input;
let output;

const isStdin = (file) => file === 0 || file === "/dev/stdin";
const print = (data) => output.push(Buffer.from(data));
const files = {
  readFileSync(file, options) {
    if (!isStdin(file)) throw new Error("only standard input is imitated");
    const encoding = options?.encoding ?? options;
    return typeof encoding === "string" ? input.toString(encoding) : input;
  },
};
const globals = {
  require: (name) => (/^(node:)?fs$/.test(name) ? files : require(name)),
  module: {},
  console: { log: (...values) => print(`${format(...values)}\n`), error() {} },
  process: {
    stdout: { write: print },
    exit(code) {
      throw code ? new Error("failed") : EXIT;
    },
  },
};
globals.require.main = globals.module;

const source = fs.readFileSync(bundle, "utf8");
const program = vm.compileFunction(source.replace(/^#!.*/, ""), Object.keys(globals));

for (const run of runs) {
  input = Buffer.from(run.input, "latin1");
  output = [];
  const before = process.cpuUsage();
  try {
    program(...Object.values(globals));
  } catch (thrown) {
    if (thrown !== EXIT) break;
  }
  const { user, system } = process.cpuUsage(before);
  if ((user + system) / 1000 > cpuMs) break;
  const printed = hash("sha256", Buffer.concat(output));
  if (run.expected !== undefined && printed !== run.expected) break;
  fs.writeSync(1, `${printed}\n`);
}
process.exit(0);
