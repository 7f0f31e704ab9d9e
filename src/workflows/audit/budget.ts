import type { Candidate } from "../search/candidate.ts";

/** How much `--fix` may add. */
export interface Budget {
  tests: number;
  /** Of the inputs. */
  bytes: number;
}

export const DEFAULT_BUDGET: Budget = { tests: 60, bytes: 50_000_000 };

/** Such tests count against the budget, and no search starts from them. */
export function isAddedByAudit({ test }: Candidate): boolean {
  return /\b(audit|smallest|largest)-[0-9a-f]{6}$/.test(test?.name ?? "");
}

export function shareBudget({ tests, bytes }: Budget, parts: number): Budget {
  return { tests: Math.ceil(tests / parts), bytes: bytes / parts };
}
