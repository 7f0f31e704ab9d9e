import type { JuryTool, Problem } from "../../model/problem.ts";
import type { PackageFolder } from "../package-folder.ts";
import { type Element, IN_XML, select } from "./element.ts";

/** "Run solutions twice". The interactor writes the second input, and `runs` says whether it takes part again. */
export function readPasses(
  folder: PackageFolder,
  problem: Element,
  interactor: JuryTool | undefined,
): Pick<Problem, "passes" | "interactor"> | undefined {
  const count = select(problem, "judging")[0]?.attributes["run-count"] ?? "1";
  if (count === "1") return undefined;
  if (count !== "2") return folder.error("unsupported", `run-count is ${count}, but it must be 1 or 2`, IN_XML);
  if (!interactor) {
    const message = "it runs a solution twice, but has no interactor to write the second input";
    return folder.error("unsupported", message, IN_XML);
  }
  const runs = select(problem, "assets/interactor/runs/run").map(({ text }) => text.trim());
  if (runs.length > 0 && !runs.includes("1")) {
    return folder.error("unsupported", "the interactor must take part in the first of the two runs", IN_XML);
  }
  return { passes: 2, interactor: { ...interactor, isFirstPassOnly: !runs.includes("2") } };
}
