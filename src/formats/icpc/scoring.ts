import type { GradedFolder, Group, Problem } from "../../model/problem.ts";
import { findCycle } from "../cycles.ts";
import { plainGroup } from "../defaults.ts";
import { programsIn } from "../programs.ts";
import { didYouMean } from "../spelling.ts";
import type { IcpcPackage } from "./config.ts";
import { casesIn, type DataFolder, foldersIn, isFolder } from "./data.ts";
import { neededProgram } from "./programs.ts";

type GroupsAndScoring = Pick<Problem, "groups" | "scoring">;

const LEGACY_KEYS = ["accept_score", "reject_score", "range", "grader_flags", "grading", "on_reject"] as const;

/** A test belongs to the deepest group whose folder holds it. */
export function readScoring(config: IcpcPackage, data: DataFolder): GroupsAndScoring {
  const folders = foldersIn(data);
  if (!config.traits.has("scoring")) {
    return { groups: data.children.map(({ name }) => plainGroup(name)), scoring: { kind: "pass-fail" } };
  }
  // Draft packages written for problemtools still grade in the legacy way.
  const isGraded =
    config.version === "legacy" || folders.some(({ own }) => LEGACY_KEYS.some((key) => own?.[key] !== undefined));
  return isGraded ? readGraded(config, data, folders) : readSubtasks(config, data);
}

function readGraded(config: IcpcPackage, data: DataFolder, folders: DataFolder[]): GroupsAndScoring {
  const { folder, settings } = config;
  const { on_reject: policy, ...overrides } = settings.grading ?? {};
  const onReject = policy === "grade" ? "continue" : policy === "first_error" ? "break" : undefined;

  function graded({ name, settings: inherited, children }: DataFolder): GradedFolder {
    const own = { ...inherited, ...overrides };
    const [low = 0, high = 0] = (own.range ?? "-inf inf")
      .trim()
      .split(/\s+/)
      .map((end) => +end.replace(/inf/i, "Infinity"));
    return {
      name,
      children: children.map((child) => (isFolder(child) ? graded(child) : child.name)),
      acceptScore: own.accept_score ?? 1,
      rejectScore: own.reject_score ?? 0,
      range: [low, high],
      onReject: onReject ?? own.on_reject ?? "break",
      customGrader: own.grading === "custom",
      graderFlags: own.grader_flags ?? [],
    };
  }

  const custom = folders.find((each) => each.settings.grading === "custom");
  const grader = custom && neededProgram(config, programsIn(folder, "graders"), "grader in graders/", custom.origin);
  const groups = folders
    .filter(({ children }) => !children.every(isFolder))
    .map((each) => {
      const best = graded({ ...each, children: [] }).range[1];
      return { ...plainGroup(each.name), points: Number.isFinite(best) ? best : 0 };
    });
  return { groups, scoring: { kind: "graded", tree: graded(data), grader } };
}

function readSubtasks({ folder }: IcpcPackage, data: DataFolder): GroupsAndScoring {
  const [sample, secret] = ["sample", "secret"].map((name) =>
    data.children.filter(isFolder).find((each) => each.name === name),
  );
  const groups = [plainGroup("sample")];
  if (!secret) return { groups, scoring: { kind: "subtasks" } };
  const whole = toGroup(secret, 100, "sum");
  const parts = secret.children.filter(isFolder).filter(({ own }) => own);
  if (parts.length === 0 || whole.aggregation === "all") groups.push(whole);
  else if (whole.aggregation === "min")
    folder.error("unsupported", "the minimum over groups cannot be scored", secret.origin);
  else {
    const loose = secret.children.find(
      (child) => !parts.some((part) => part === child) && (!isFolder(child) || casesIn(child).length > 0),
    );
    if (loose)
      folder.error("invalid-value", `${loose.name} lies beside test groups, but in none`, { file: "data/secret" });
    groups.push(...parts.map((part) => toGroup(part, 0, "pass-fail", whole.dependsOn)));
  }
  const names = groups.map(({ name }) => name);
  for (const { name, dependsOn } of groups) {
    for (const unknown of dependsOn.filter((other) => !names.includes(other))) {
      folder.error("unknown-group", `require_pass names no group: ${unknown}${didYouMean(unknown, names)}`, {
        file: `data/${name}`,
      });
    }
  }
  const cycle = findCycle(new Map(groups.map(({ name, dependsOn }) => [name, dependsOn])));
  if (cycle) folder.error("group-cycle", `require_pass goes round: ${cycle.join(" → ")}`, { file: "data/secret" });
  const isNeeded =
    (sample && casesIn(sample).length > 0) || groups.some(({ dependsOn }) => dependsOn.includes("sample"));
  return { groups: groups.slice(isNeeded ? 0 : 1), scoring: { kind: "subtasks" } };
}

function toGroup(
  { name, own = {} }: DataFolder,
  points: number,
  usual: "sum" | "pass-fail",
  inherited: string[] = [],
): Group {
  const aggregation = own.score_aggregation ?? own.scoring?.aggregation ?? usual;
  return {
    ...plainGroup(name),
    points: own.max_score ?? own.scoring?.score ?? points,
    aggregation: aggregation === "pass-fail" ? "all" : aggregation,
    dependsOn: [...inherited, ...(own.require_pass ?? own.scoring?.require_pass ?? [])],
  };
}
