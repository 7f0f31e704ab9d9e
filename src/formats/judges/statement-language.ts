/** For a statement whose format names no language. These judges' users write Chinese or English. */
export function languageOfText(text: string): string {
  return /\p{sc=Han}/u.test(text) ? "zh" : "en";
}
