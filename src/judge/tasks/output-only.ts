import type { Content, SolutionLimits } from "../../model/judgement.ts";
import type { Measurement } from "../../sandbox/spec.ts";
import type { Ruling } from "../classify.ts";
import type { TestJudge } from "../judge-solution.ts";
import { holdToWorth } from "../jury/conventions.ts";
import type { Jury } from "../jury/jury.ts";
import type { JudgeTest } from "../test.ts";

const NOT_RUN: Measurement = {
  exitCode: 0,
  signal: null,
  killedFor: null,
  cpuMs: 0,
  wallMs: 0,
  memoryKiB: 0,
  outputBytes: 0,
  stderr: "",
};

/** The file that a contestant hands in for a test. */
export function outputName({ name }: { name: string }): string {
  return `${name.slice(name.lastIndexOf("/") + 1)}.out`;
}

/** The statement shows a sample's answer, so nobody has to hand it in, unless it earns points. */
export function isOptional({ group, worth }: Pick<JudgeTest, "group" | "worth">): boolean {
  return group === "sample" && !worth;
}

/** Runs nothing: each output is checked as if a solution had printed it. `find` gives it, or why there is none. */
export function outputJudge(
  { task, programs, services }: Jury,
  limits: SolutionLimits,
  find: (test: JudgeTest) => Content | Ruling,
): TestJudge {
  return {
    limits,
    async judge(test) {
      const found = find(test);
      const execution = { measurement: NOT_RUN, output: "verdict" in found ? services.cache.blobs.put("") : found };
      const ruling = "verdict" in found ? found : await task.check(execution, test);
      if (ruling.next)
        return { test, execution, ruling: { verdict: "JE", message: "the checker asks for a second pass" } };
      return { test, execution, ruling: holdToWorth(ruling, test, programs.checker?.tool) };
    },
  };
}
