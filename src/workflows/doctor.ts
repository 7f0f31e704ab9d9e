import type { SurveyedToolchain } from "../languages/survey.ts";
import { error, warning } from "../model/diagnostic.ts";
import type { Outcome } from "../model/documents.ts";
import { findBrowser } from "../pages/pdf.ts";
import type { Protections } from "../sandbox/spec.ts";
import { Engine } from "./engine.ts";

export interface DoctorResult {
  toolchains: SurveyedToolchain[];
  sandbox?: Protections;
  browser?: string;
  cache?: string;
}

/** Tries the sandbox and each toolchain in it, whatever mode the caller has chosen. */
export async function doctor({ mode, cacheFolder }: Engine): Promise<Outcome & DoctorResult> {
  const engine = new Engine({ cacheFolder, sandbox: "required" });
  const examined = engine.call({}, [], async ({ services, compiler }) => {
    const sandbox = await services.sandbox.protections();
    const toolchains = await compiler.survey(sandbox.confined);
    const lacksSandbox = !sandbox.confined && mode === "required";
    const report = lacksSandbox ? error : warning;
    const faults = toolchains.flatMap(({ name, fault }) =>
      fault ? error("broken-toolchain", `${name}: ${fault}`) : [],
    );
    const diagnostics = sandbox.confined
      ? faults
      : [report("sandbox-unavailable", `programs cannot be confined here: ${sandbox.reason}`)];
    const incomplete = lacksSandbox || faults.length > 0;
    return { toolchains, sandbox, browser: findBrowser(), cache: services.cache.root, diagnostics, incomplete };
  });
  return examined.finally(() => engine.close());
}
