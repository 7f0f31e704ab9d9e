import type { Turn } from "../sandbox/spec.ts";
import type { Build, Builds, CompilePlan } from "./builds.ts";
import type { Compiled } from "./executable.ts";
import type { Role } from "./language.ts";
import { hasEnding } from "./program-files.ts";
import { Rejection } from "./rejection.ts";

/** A grader does not compile by itself, which is no submission's fault. */
export class BrokenGrader extends Rejection {
  /** The compiler's message quotes the grader, so only the setter's own solutions get it. */
  asCompiled(language: string, role: Role): Compiled {
    const cause = `the grader for ${language} does not compile`;
    return role === "submission"
      ? { kind: "unknown", message: `${cause}; "ojpack build" shows why.` }
      : { kind: "rejected", language, message: `${cause}:\n${this.message}` };
  }
}

/** This build uses only the solution's flags, so all submissions of a class can share it. */
export async function buildGrader(
  builds: Builds,
  { language, toolchain, order }: CompilePlan,
  files: Map<string, Buffer> | undefined,
  turn?: Turn,
): Promise<Build | undefined> {
  const units = [...(files?.keys() ?? [])].filter((path) => hasEnding(path, language.endings));
  const [entry] = units;
  if (!files || !entry || !language.buildGrader) return undefined;
  const own = { ...order, units, entry, searched: [], secretUnits: undefined };
  try {
    return await builds.get({ language, toolchain, order: own, files, data: new Map(), isGrader: true }, turn);
  } catch (cause) {
    throw cause instanceof Rejection ? new BrokenGrader(cause.message) : cause;
  }
}
