import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import yargs from "yargs";

export const PARTS = ["grammar", "uniform", "audit", "accepted", "stress"] as const;
export type Part = (typeof PARTS)[number];

export interface Options {
  packages: string;
  grammars: string;
  only: string[];
  parts: Part[];
  auditTime: number;
  stressTime: number;
  seed: number;
  ojpack: string;
  memory: string;
  keep?: string;
}

export function parseOptions(args: string[]): Options {
  // npm moves to the project's folder, and leaves the caller's in INIT_CWD.
  const path = { type: "string", coerce: (given: string) => resolve(process.env.INIT_CWD ?? "", given) } as const;
  return yargs(args)
    .usage("npm run bench:strength -- [options]")
    .options({
      packages: {
        ...path,
        default: resolve("bench/strength/traps"),
        describe: "A folder of ICPC packages, or of contests",
      },
      grammars: { ...path, default: resolve("bench/strength/grammars"), describe: "Holds CONTEST/PROBLEM.ts" },
      only: {
        type: "string",
        array: true,
        default: ["**"],
        describe: "Only the CONTEST/PROBLEM that match these globs",
      },
      parts: { choices: PARTS, array: true, default: [...PARTS], describe: "What to measure" },
      "audit-time": { type: "number", default: 60, describe: "Seconds for each audit" },
      "stress-time": { type: "number", default: 30, describe: "Seconds of stress for each target" },
      seed: { type: "number", default: 1, describe: "For audit and stress" },
      ojpack: { ...path, default: resolve("dist/ojpack.cjs"), describe: "The command line to measure" },
      memory: {
        ...path,
        default: join(tmpdir(), "ojpack-strength"),
        describe: "Where targets and baselines are remembered",
      },
      keep: { ...path, describe: "Leave the scratch packages in this folder" },
    })
    .version(false)
    .strict()
    .parseSync();
}
