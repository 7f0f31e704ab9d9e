/** The title in a language, or else the nearest that there is. */
export function titleIn(names: Record<string, string>, language: string): string {
  const base = language.replace(/[-_].*/, "");
  const variant = Object.keys(names).find((code) => code.replace(/[-_].*/, "") === base);
  return names[language] ?? names[base] ?? names[variant ?? ""] ?? names.en ?? Object.values(names)[0] ?? "";
}
