import { readFileSync, statSync } from "node:fs";
import type { Executable } from "../../languages/executable.ts";
import type { Program } from "../../model/problem.ts";
import type { OpenPackage } from "../open-package.ts";

/** A solution of one file, which a search may compile again with changes. */
export interface Changeable {
  source: Buffer;
  /** Undefined if the changed source does not compile. */
  compile(contents: Buffer, extraFlags?: string[]): Promise<Executable | undefined>;
}

/** Undefined for a solution that is a folder. One of the package's own keeps its settings. */
export function openChangeable({ problem, compiler }: OpenPackage, given: Program): Changeable | undefined {
  const programs = [problem.reference, ...problem.solutions.map(({ program }) => program)];
  const own = programs.find((one) => one?.location === given.location);
  const program = own ?? given;
  if (!statSync(program.location).isFile()) return undefined;
  return {
    source: readFileSync(program.location),
    async compile(contents, extraFlags = []) {
      const flags = [...(program.flags ?? []), ...extraFlags];
      const compiled = await compiler.compile(
        { ...program, contents, flags },
        own ? "solution" : "submission",
        problem,
      );
      return compiled.kind === "ready" ? compiled.executable : undefined;
    },
  };
}
