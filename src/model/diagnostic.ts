/** A place in the user's files. `file` is relative to the package where it lies inside it. */
export interface Origin {
  file?: string;
  line?: number;
}

export interface Diagnostic extends Origin {
  /** Stable and kebab-case, for scripts. */
  code: string;
  severity: "error" | "warning";
  /** The cause. Reporters put `file` and `line` in front of it. */
  message: string;
  /** Arguments to `ojpack` that show the fault again, from the package's folder. */
  reproduce?: string[];
  /** In a folder of packages: the one that it is about. */
  package?: string;
}

export function error(code: string, message: string, where: Origin & { reproduce?: string[] } = {}): Diagnostic {
  return { code, severity: "error", message, ...where };
}

export function warning(code: string, message: string, where: Origin & { reproduce?: string[] } = {}): Diagnostic {
  return { code, severity: "warning", message, ...where };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

/** What a stage gives. `value` is missing where an error leaves nothing to go on with. */
export interface StageResult<Value> {
  value?: Value;
  diagnostics: Diagnostic[];
}

/** Collects the diagnostics of the stages that one function calls, in order. */
export class DiagnosticList {
  readonly all: Diagnostic[] = [];

  get hasErrors(): boolean {
    return hasErrors(this.all);
  }

  add(diagnostics: Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.all.push(diagnostic);
  }

  /** Keeps a stage's diagnostics, and gives its value. */
  take<Result extends StageResult<unknown>>(result: Result): Result["value"] {
    this.add(result.diagnostics);
    return result.value;
  }

  result<Value>(value: Value): { value: Value; diagnostics: Diagnostic[] } {
    return { value, diagnostics: this.all };
  }
}

/** Wrong usage or a fault of the machine, so the command cannot go on: exit 2, and no stack trace. */
export class Refusal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: string, message: string, where: Origin = {}) {
    super(message);
    this.diagnostic = error(code, message, where);
  }
}
