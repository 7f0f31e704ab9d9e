/** Hydro's ids for each of our languages. */
export const LANGUAGES: Record<string, string[]> = {
  c: ["c"],
  cpp: ["cc", ...["98", "11", "14", "17", "20"].flatMap((year) => [`cc.cc${year}`, `cc.cc${year}o2`])],
  java: ["java"],
  python: ["py", "py.py3"],
  pypy: ["py.pypy3"],
  javascript: ["js"],
  go: ["go"],
  rust: ["rs"],
  kotlin: ["kt", "kt.jvm"],
  csharp: ["cs"],
  pascal: ["pas"],
};
