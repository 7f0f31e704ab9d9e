import type { Diagnostic } from "../../model/diagnostic.ts";
import { checkYaml } from "../yaml/check.ts";
import { type Lines, placeOf } from "../yaml/places.ts";
import { type ContestLimits, type ProblemSettings, problemSchema } from "./schema.ts";

/** problem.yaml with its shape checked: JSON-safe, so that an unchanged file needs neither yaml nor zod. */
export interface CheckedConfig {
  settings?: ProblemSettings;
  lines: Lines;
  /** The places of the constants that stand in quotes, and so are text. */
  quoted: string[];
  /** The keys of `tests`, in the order of the file. */
  groupOrder: string[];
  diagnostics: Diagnostic[];
}

export function checkConfig(text: string, file: string, contestLimits?: ContestLimits): CheckedConfig {
  const {
    value: settings,
    lines,
    quoted,
    diagnostics,
  } = checkYaml(text, file, contestLimits ? schemaWith(contestLimits) : problemSchema);
  const places = Object.keys(lines);
  const groupPlaces = new Map(Object.keys(settings?.tests ?? {}).map((group) => [placeOf(["tests", group]), group]));
  const written = places.flatMap((place) => groupPlaces.get(place) ?? []);
  // Keep only the first line number of each entry, so that a long plan stays small in the cache.
  const needed = places.filter((place) => !/^\/tests(\/[^/]+){3}/.test(place));
  return {
    settings,
    lines: Object.fromEntries(needed.map((place) => [place, lines[place] ?? 1])),
    quoted: [...quoted].filter((place) => place.includes("/constants/")),
    groupOrder: [...new Set([...written, ...groupPlaces.values()])],
    diagnostics,
  };
}

/** A limit that the contest states may be left out. */
function schemaWith(defaults: ContestLimits): typeof problemSchema {
  const { limits } = problemSchema.shape;
  const shape = Object.entries(defaults).map(([key, value]) => [
    key,
    limits.shape[key as keyof ContestLimits].default(value),
  ]);
  return problemSchema.extend({
    limits: limits.extend(Object.fromEntries(shape)).prefault({}),
  }) as unknown as typeof problemSchema;
}
