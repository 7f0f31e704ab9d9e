import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Tool } from "./tools/tool.ts";

/** What every workload is given. */
export interface Bench {
  /** The command line's JavaScript file. */
  cli: string;
  ojpack: Tool;
  peers: Tool[];
  repeat: number;
  /** A peer's run is stopped after this long, once another peer has proved faster. */
  patienceSeconds: number;
  scratch: string;
  /** The path of `testlib.h`. */
  testlib?: string;
  contest?: string;
  /** A folder of real contestants' C++ sources. */
  sources?: string;
  /** The command line of release 0.2.0. */
  baseline?: string;
}

/** One row of the table. */
export interface Workload {
  id: string;
  title: string;
  target?: Target;
  needs?: "testlib" | "contest" | "sources" | "baseline";
  measure(bench: Bench): Promise<Result>;
}

export type Target = { unit: string } & ({ atLeast: number } | { atMost: number });

export interface Result {
  ours: string;
  against?: string;
  /** What the target is about; missing where there was nothing to compare with. */
  figure?: number;
  /** The figure that a tool would get if it took no longer than this. */
  floor?: { description: string; figure: number };
}

/** A part of a job that no tool of this kind can avoid. */
export interface Floor {
  name: string;
  /** Gives seconds. */
  measure(): Promise<number>;
}

export function timesFaster(atLeast: number): Target {
  return { atLeast, unit: "× as fast" };
}

export function timesTheCost(atMost: number): Target {
  return { atMost, unit: "× the cost" };
}

/** An empty folder with a name that can be found again: `NAME-1`, then `NAME-2`. */
export function newFolder({ scratch }: Bench, name: string): string {
  for (let number = 1; ; number++) {
    const folder = join(scratch, `${name}-${number}`);
    if (mkdirSync(folder, { recursive: true })) return folder;
  }
}
