import type { Origin } from "../../model/diagnostic.ts";
import type { PackageFolder } from "../package-folder.ts";
import { originOf } from "../yaml/places.ts";
import type { Documents } from "./schemas.ts";

export type ReadVersion = "legacy" | "2023-07-draft" | "2025-09";

/** An ICPC package while it is being read. */
export interface IcpcPackage {
  folder: PackageFolder;
  settings: Documents["problem"];
  version: ReadVersion;
  /** The words of `type` and of the older `validation`. */
  traits: Set<string>;
  /** By what stands between the braces: "name", "name.variant". */
  constants: Map<string, string>;
}

export interface YamlDocument<Kind extends keyof Documents> {
  value: Documents[Kind];
  at(...path: string[]): Origin;
}

const CONSTANT = /\{\{([\w.]+)\}\}/g;

const VERSIONS: [RegExp, ReadVersion][] = [
  [/^legacy(-icpc)?$/, "legacy"],
  [/^(2023-07(-draft)?|draft)$/, "2023-07-draft"],
  [/^2025-09(-draft)?$/, "2025-09"],
];

const TRAITS = [
  "pass-fail",
  "scoring",
  "interactive",
  "default",
  "custom",
  "score",
  "multi-pass",
  "multipass",
  "submit-answer",
];

export async function loadConfig(folder: PackageFolder): Promise<IcpcPackage | undefined> {
  const { value: settings, at } = await loadDocument(folder, "problem", "problem.yaml");
  const written = settings.problem_format_version ?? "legacy";
  const version = VERSIONS.find(([pattern]) => pattern.test(written))?.[1];
  if (!version) {
    const message = `format version ${written} is not one of ${VERSIONS.map(([, name]) => name).join(", ")}`;
    return folder.error("unsupported", message, at("problem_format_version"));
  }
  for (const key of ["type", "validation"] as const) {
    const odd = settings[key]?.find((trait) => !TRAITS.includes(trait));
    if (odd === undefined) continue;
    return folder.error("invalid-value", `${key}: "${odd}" is not one of ${TRAITS.join(", ")}`, at(key));
  }
  const constants = Object.entries(settings.constants ?? {}).flatMap(([name, variants]) =>
    Object.entries(variants).flatMap(([variant, text]) =>
      [`${name}.${variant}`, ...(variant === "value" ? [name] : [])].map((key): [string, string] => [key, text]),
    ),
  );
  const traits = new Set([...(settings.type ?? []), ...(settings.validation ?? [])]);
  if (traits.has("multipass")) traits.add("multi-pass");
  if (traits.has("submit-answer") && (traits.has("multi-pass") || traits.has("interactive"))) {
    return folder.error("invalid-value", "a submit-answer problem cannot be interactive or multi-pass", at("type"));
  }
  return { folder, settings, version, traits, constants: new Map(constants) };
}

/** A missing or faulty file reads as an empty one; a fault is reported. */
export async function loadDocument<Kind extends keyof Documents>(
  folder: PackageFolder,
  kind: Kind,
  file: string,
  constants?: IcpcPackage["constants"],
): Promise<YamlDocument<Kind>> {
  const text = folder.text(file);
  const yaml = text && withConstants(text, constants);
  const checked = yaml
    ? await folder.memo(["icpc", kind, file, yaml], async () =>
        (await import("./schemas.ts")).checkDocument(kind, yaml, file),
      )
    : undefined;
  for (const diagnostic of checked?.diagnostics ?? []) folder.report(diagnostic);
  return {
    value: checked?.value ?? ({} as Documents[Kind]),
    at: (...path) => originOf(file, checked?.lines ?? {}, path),
  };
}

export function withConstants(text: string, constants?: IcpcPackage["constants"]): string {
  return text.replace(CONSTANT, (whole, name: string) => constants?.get(name) ?? whole);
}
