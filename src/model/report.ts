import type { Diagnostic } from "./diagnostic.ts";
import type { BoundReach, Hole, Judgement } from "./judgement.ts";

/** All that `out/report.html` shows. */
export interface Report {
  command: "build" | "judge" | "audit";
  title: string;
  limits: { timeMs: number; memoryKiB: number };
  /** `input` and `answer` are shortened texts. */
  tests: { name: string; group: string; description?: string; input: string; answer: string }[];
  /** The build stopped before it had tests. `tests` then names those that the reference was run on. */
  unbuilt?: boolean;
  /** A failed result brings `evidence`; a passed one shows its test's texts. */
  judgements: Judgement[];
  diagnostics: Diagnostic[];
  bounds: BoundReach[];
  audit?: { mutants: number; killed: number; holes: Hole[]; possiblyEquivalent: Omit<Hole, "input">[] };
}
