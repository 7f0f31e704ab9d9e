import { isSource } from "../../model/file-kinds.ts";
import type { Program } from "../../model/problem.ts";
import type { PackageFolder } from "../package-folder.ts";
import { filesOf } from "../programs.ts";
import type { VerdictRule } from "./schemas.ts";

type IcpcVerdict = NonNullable<VerdictRule["permitted"]>[number];

/** DOMjudge's names and the format's own, with dashes in place of underscores. */
const NAMES = new Map<string, IcpcVerdict>([
  ["CORRECT", "AC"],
  ["ACCEPTED", "AC"],
  ["WRONG-ANSWER", "WA"],
  ["NO-OUTPUT", "WA"],
  ["OUTPUT-LIMIT", "WA"],
  ["TIMELIMIT", "TLE"],
  ["TIME-LIMIT-EXCEEDED", "TLE"],
  ["RUN-ERROR", "RTE"],
  ["RUN-TIME-ERROR", "RTE"],
]);

/** What a source's `@EXPECTED_RESULTS@: A, B` comment allows. Undefined without one, or where it names another outcome. */
export function expectedResults(
  folder: PackageFolder,
  { path }: Program,
): (VerdictRule & { declaredBy: string }) | undefined {
  const entry = folder.find(path);
  const files = entry?.isFolder
    ? filesOf(folder, entry).flatMap((file) => (isSource(file.name) ? file.path : []))
    : [path];
  const written = files
    .map((file) => /@EXPECTED_RESULTS@:([\w, -]+)/i.exec(folder.peek(file))?.[1])
    .find(Boolean)
    ?.toUpperCase();
  const names = written?.replaceAll("_", "-").match(/[A-Z][A-Z-]*[A-Z]/g) ?? [];
  if (names.length === 0 || !names.every((name) => NAMES.has(name))) return undefined;
  const verdicts = names.flatMap((name) => NAMES.get(name) ?? []);
  return {
    declaredBy: "its @EXPECTED_RESULTS@ comment",
    permitted: [...new Set<IcpcVerdict>(["AC", ...verdicts])],
    required: verdicts.includes("AC") ? undefined : verdicts,
    use_for_time_limit: "false",
  };
}
