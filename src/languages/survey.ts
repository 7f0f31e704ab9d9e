import { LANGUAGES } from "./catalog.ts";
import { type Toolchains, Unavailable } from "./toolchains.ts";
import { BrokenToolchain, type Trials } from "./trials.ts";

/** One of: `path` and `version`; a `hint` on how to get it; the `fault` that keeps it from working. */
export interface SurveyedToolchain {
  language: string;
  name: string;
  path?: string;
  version?: string;
  hint?: string;
  fault?: string;
}

export function surveyToolchains(toolchains: Toolchains, trials?: Trials): Promise<SurveyedToolchain[]> {
  return Promise.all(
    LANGUAGES.map(async (language) => {
      const { id, name, toolchain: recipe } = language;
      try {
        const toolchain = await toolchains.find(id, recipe);
        await trials?.check(language, toolchain);
        return { language: id, name, path: toolchain.path, version: toolchain.version };
      } catch (cause) {
        if (cause instanceof BrokenToolchain) return { language: id, name, fault: cause.message };
        if (!(cause instanceof Unavailable)) throw cause;
        return { language: id, name, hint: `${cause.message}. ${recipe.hint}` };
      }
    }),
  );
}
