import type { OutputFile } from "../model/packed.ts";

/** What a package holds besides its problem. Only `import` reads it. */
export interface Extras {
  /** Authors and licence, as the package states them. */
  credits?: Record<string, unknown>;
  /** Written in place of the problem's statements, where those need rewriting. Paths are the new package's. */
  statementFiles?: OutputFile[];
  /** A message for each thing that is not imported. */
  warnings: string[];
}
