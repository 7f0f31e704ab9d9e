import { expect, test } from "vitest";
import { builtinChecker } from "../jury/checker.ts";
import type { JuryProgram } from "../jury/program.ts";
import type { Services } from "../services.ts";
import { interactiveTask } from "./interactive.ts";

test("stored runs are not used once a checker program takes the tests' arguments from the interactor", () => {
  const program = { tool: { convention: "testlib", args: [] }, executable: { id: "a" } } as unknown as JuryProgram;
  const builtin = builtinChecker({ by: "exact" });
  const alone = interactiveTask({} as Services, program, builtin);
  const withChecker = interactiveTask({} as Services, program, { ...builtin, program });
  expect(withChecker.settings).not.toEqual(alone.settings);
});
