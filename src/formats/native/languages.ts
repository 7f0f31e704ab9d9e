import type { LanguageSettings } from "../../model/problem.ts";
import type { ProblemSettings } from "./schema.ts";

/** `fill` puts a problem's constants into a language's flags. */
export function readLanguages(
  languages: ProblemSettings["languages"],
  fill = (flags: string[], _id: string): string[] => flags,
): Record<string, LanguageSettings> {
  const entries = Object.entries(languages).map(([id, { time_factor, memory_factor, extensions, ...rest }]) => {
    const endings = extensions?.map((ending) => `.${ending.replace(/^\./, "").toLowerCase()}`);
    if (rest.flags) rest.flags = fill(rest.flags, id);
    return [id, { ...rest, timeFactor: time_factor, memoryFactor: memory_factor, extensions: endings }];
  });
  return Object.fromEntries(entries);
}
