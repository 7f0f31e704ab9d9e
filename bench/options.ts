import { resolve } from "node:path";
import yargs from "yargs";

export interface Options {
  only?: string[];
  repeat: number;
  peers: boolean;
  peer?: string[];
  patience: number;
  ojpack: string;
  keep?: string;
  testlib?: string;
  contest?: string;
  sources?: string;
  baseline?: string;
}

export function parseOptions(args: string[]): Options {
  // npm moves to the project's folder, and leaves the caller's in INIT_CWD.
  const path = { type: "string", coerce: (given: string) => resolve(process.env.INIT_CWD ?? "", given) } as const;
  return yargs(args)
    .usage("npm run bench -- [options]")
    .options({
      only: { type: "string", array: true, describe: "Only the rows that match these globs" },
      repeat: { type: "number", default: 3, describe: "Runs to take each median from" },
      peers: { type: "boolean", default: true, describe: "Time the peers on PATH; --no-peers leaves them out" },
      peer: { type: "string", array: true, describe: "Only these peers" },
      patience: { type: "number", default: 20, describe: "Seconds after which a beaten peer is stopped" },
      ojpack: { ...path, default: resolve("dist/ojpack.cjs"), describe: "The command line to measure" },
      keep: { ...path, describe: "Leave the packages and caches in this folder" },
      testlib: { ...path, describe: "The path of testlib.h, in a checkout of testlib" },
      contest: { ...path, describe: "A folder of legacy ICPC packages, to verify beside verifyproblem" },
      sources: { ...path, describe: "A folder of real contestants' C++ sources" },
      baseline: { ...path, describe: "The command line of release 0.2.0" },
    })
    .check(({ repeat, patience }) => (repeat >= 1 && patience >= 1) || "--repeat and --patience must be at least 1")
    .version(false)
    .strict()
    .parseSync();
}
