import type { SurveyedToolchain } from "../languages/survey.ts";
import { error, Refusal, warning } from "../model/diagnostic.ts";
import { findBrowser } from "../pages/pdf.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { type Outcome, type SessionOptions, withSession } from "./session.ts";

export interface DoctorOutcome extends Outcome {
  toolchains: SurveyedToolchain[];
  sandbox: Awaited<ReturnType<Sandbox["protections"]>>;
  browser?: string;
  cache: string;
}

export function doctor(session: SessionOptions): Promise<DoctorOutcome> {
  return withSession({ ...session, sandbox: "required" }, [], async ({ engine }) => {
    const sandbox = await engine.sandbox.protections().catch((cause) => {
      if (!(cause instanceof Refusal)) throw cause;
      return { landlockAbi: 0, seccomp: false, confined: false, reason: cause.message };
    });
    const toolchains = await engine.compiler.survey(sandbox.confined);
    const lacksSandbox = !sandbox.confined && session.sandbox === "required";
    const report = lacksSandbox ? error : warning;
    const faults = toolchains.flatMap(({ name, fault }) =>
      fault ? error("broken-toolchain", `${name}: ${fault}`) : [],
    );
    const diagnostics = sandbox.confined
      ? faults
      : [report("sandbox-unavailable", `programs cannot be confined here: ${sandbox.reason}`)];
    const incomplete = lacksSandbox || faults.length > 0;
    return { toolchains, sandbox, browser: findBrowser(), cache: engine.cache.root, diagnostics, incomplete };
  });
}
