import { QUANTITY_KINDS, type Quantity } from "../../../authoring/explore/quantity.ts";
import type { Failure } from "../../../authoring/worker/wire.ts";
import type { Bounds } from "./bounds.ts";

/** Not ok: the module threw, died, is the wrong kind of definition or, where `transient`, ran out of time or got a signal. */
export type Reply<T> = { ok: true; value: T } | ({ ok: false; transient?: boolean; timedOut?: boolean } & Failure);

export interface Description {
  kind: "input" | "generator" | "checker" | "interactor";
  equivalentTo?: string;
}

export type ValidatorReply =
  { valid: true; bounds: Bounds } | { valid: false; message: string; line: number; column: number };

export interface Checked {
  /** With full credit. */
  accepted: boolean;
  message: string;
  /** Partial credit, above 0 and not 1. */
  fraction?: number;
  beatsJury?: boolean;
}

// An author's code shares the worker's process, so what the worker says is as untrusted as the package.

export function isDescription(value: unknown): value is Description {
  return (
    fits(value, { kind: "string", equivalentTo: "string?" }) &&
    /^(input|generator|checker|interactor)$/.test(value.kind as string)
  );
}

export function isValidation(value: unknown): value is ValidatorReply {
  if (!fits(value, { valid: "boolean" })) return false;
  if (!value.valid) return fits(value, { message: "string", line: "number", column: "number" });
  const bound = { name: "string", low: "string", high: "string", reachedLow: "boolean", reachedHigh: "boolean" };
  return Array.isArray(value.bounds) && value.bounds.every((item) => fits(item, bound));
}

export function areQuantities(value: unknown): value is Quantity[] {
  const quantity = { name: "string", kind: "string", low: "number", width: "number", alphabet: "string?" };
  return (
    Array.isArray(value) && value.every((item) => fits(item, quantity) && QUANTITY_KINDS.includes(item.kind as never))
  );
}

export function isChecked(value: unknown): value is Checked {
  return fits(value, { accepted: "boolean", message: "string", fraction: "number?", beatsJury: "boolean?" });
}

/** `types` gives each field's `typeof`, with "?" after it where the field may be missing. */
export function fits(value: unknown, types: Record<string, string>): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(types).every(([key, type]) => {
    const field = (value as Record<string, unknown>)[key];
    return field === undefined ? type.endsWith("?") : type.startsWith(typeof field);
  });
}
