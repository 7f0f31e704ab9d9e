import type { LanguageSettings } from "../../model/problem.ts";
import type { ProblemSettings } from "./schema.ts";

export function readLanguages(languages: ProblemSettings["languages"]): Record<string, LanguageSettings> {
  const entries = Object.entries(languages).map(([id, { time_factor, memory_factor, extensions, ...rest }]) => {
    const endings = extensions?.map((ending) => `.${ending.replace(/^\./, "").toLowerCase()}`);
    return [id, { ...rest, timeFactor: time_factor, memoryFactor: memory_factor, extensions: endings }];
  });
  return Object.fromEntries(entries);
}
