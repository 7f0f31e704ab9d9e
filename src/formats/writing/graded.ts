import { Unsupported } from "../../model/packed.ts";
import type { GradedFolder, Group } from "../../model/problem.ts";
import { plainGroup } from "../defaults.ts";

/** The subtasks that score as a legacy ICPC tree does. `scored`: the checker states each test's score. */
export function gradedGroups(folder: GradedFolder, scored: boolean, dependsOn: string[] = []): Group[] {
  const { name, children, graderFlags, acceptScore, rejectScore, range, onReject } = folder;
  const advice = "which subtasks cannot express; --pass-fail leaves the scores out";
  const refuse = (cause: string): Unsupported =>
    new Unsupported("unsupported-scoring", `${cause}, ${advice}`, { file: `data/${name}` });
  if (folder.customGrader) throw refuse("a grader program scores it");
  const tests = children.filter((child) => typeof child === "string");
  const parts = children.filter((child) => typeof child !== "string");
  const mode = graderFlags.findLast((flag) => ["sum", "avg", "min", "max"].includes(flag)) ?? "sum";
  if (tests.length > 0 && parts.length > 0) throw refuse("it holds both tests and groups");
  if (tests.length > 0) {
    const isAlike = tests.length === 1 || (acceptScore === 0 && !scored);
    if (rejectScore !== 0) throw refuse("a failed test earns points");
    if (!isAlike && mode === "max") throw refuse("its best test decides");
    if (!isAlike && mode !== "min" && onReject === "break") throw refuse("it adds tests up until one fails");
    if (!isAlike && mode === "avg" && scored) throw refuse("it averages the checker's scores");
    const nominal = mode === "sum" ? Number((acceptScore * tests.length).toPrecision(12)) : acceptScore;
    const points = scored && Number.isFinite(range[1]) ? range[1] : nominal;
    return [{ ...plainGroup(name), dependsOn, points, aggregation: isAlike || mode === "min" ? "min" : "sum" }];
  }

  const groups: Group[] = [];
  const needed = [...dependsOn];
  const isIgnored = (part: GradedFolder): boolean => part.name === "sample" && graderFlags.includes("ignore_sample");
  if (mode !== "sum" && parts.filter((part) => !isIgnored(part)).length > 1)
    throw refuse(`it takes the ${mode} of groups`);
  for (const part of parts) {
    const inner = isIgnored(part) ? [plainGroup("sample")] : gradedGroups(part, scored, [...needed]);
    groups.push(...inner);
    const stopsTheRest = onReject === "break" && part !== parts.at(-1) && !part.graderFlags.includes("always_accept");
    if (!stopsTheRest || isIgnored(part)) continue;
    if (part.graderFlags.includes("accept_if_any_accepted")) throw refuse(`it goes on if any of ${part.name} passes`);
    needed.push(...inner.map((group) => group.name));
  }
  return groups;
}
