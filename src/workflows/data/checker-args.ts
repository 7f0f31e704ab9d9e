import { readFileSync } from "node:fs";
import type { PlannedTest } from "../../model/problem.ts";
import type { OpenPackage } from "../open-package.ts";

/** Gives each test's arguments for the checker. A checker that does not compile is reported by the step that needs it. */
export async function checkerArgsOf({
  problem: { checker },
  programs,
}: OpenPackage): Promise<(planned: PlannedTest) => string[] | undefined> {
  if (checker.kind === "program" && checker.groupMark) {
    const compiled = await programs.compile(checker.program, "tool");
    const [binary] = compiled.kind === "ready" ? compiled.executable.launch(0).argv : [];
    if (binary && readFileSync(binary).includes(checker.groupMark)) return ({ validatorArgs }) => validatorArgs?.["*"];
  }
  return ({ checkerArgs }) => checkerArgs;
}
