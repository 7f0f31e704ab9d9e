/** The ways in which other judges call a checker. They do not apply to validators, interactors or several passes. */
export const OTHER_CONVENTIONS = ["hustoj", "qduoj", "lemon", "cena", "syzoj", "hydro-kattis"] as const;

export type OtherConvention = (typeof OTHER_CONVENTIONS)[number];

export function isOtherConvention(convention: string | undefined): convention is OtherConvention {
  return OTHER_CONVENTIONS.some((other) => other === convention);
}
