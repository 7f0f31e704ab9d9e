/** What a package holds besides its problem. Only `import` reads it. */
export interface Extras {
  /** Authors and licence, as the package states them. */
  credits?: Record<string, unknown>;
  /** A message for each thing that is not imported. */
  warnings: string[];
}
