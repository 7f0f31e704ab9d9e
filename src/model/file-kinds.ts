// What a file is, by its name alone.

const SOURCE =
  /\.(c|cc|cp|cpp|cxx|c\+\+|py[23]?|java|kt|rs|go|[cm]?[jt]s|pas|dpr|cs|fs|hs|ml|rb|php|pl|lua|scala|swift|lisp|ctd|viva)$/i;
const SUPPORT = /\.(h|hh|hpp|hxx|inc|d\.ts|test\.ts)$/i;
const NOTES =
  /^(readme|licen[cs]e|notes?|todo|makefile)$|\.(md|txt|rst|tex|pdf|docx?|xlsx?|html|png|jpe?g|gif|svg|ipynb)$/i;
const DATA = /\.(in|ans|out|reason|desc|json|ya?ml|toml|ini|xml|csv|log|zip|gz|7z|rar|mod|sum|lock)$/i;
const BINARY = /^[^.]*$|^a\.out$|\.(bin|exe|o|obj|a|so|dll|class|jar\d*|py[co]|gch|hi|ppu|wasm)$/i;
const BACKUPS = /^#.*#$|~$|\.(bak|old|orig|rej|save|sw[op]|tmp|disabled)$|:Zone\.Identifier$/i;
const TOOL_FILES =
  /^(__pycache__|__MACOSX|venv|cmake-build-.*|CMakeFiles|desktop\.ini|core\.\d+)$|\.(db|dSYM|d|pdb|ilk|iml|sln|vcxproj|cbp|depend|layout|stackdump)$/i;

/** What editors, compilers and file managers leave behind. */
export function isLeftover(name: string): boolean {
  return BACKUPS.test(name) || TOOL_FILES.test(name);
}

/** A file that is neither a program nor data that a program could need. */
export function isClutter(name: string): boolean {
  return isLeftover(name) || /^(readme|licen[cs]e)(\.|$)|^a\.out$|\.(md|exe|o|obj|pyc|gch)$/i.test(name);
}

/** A file with no ending is most often a compiled program. */
export function isBinaryName(name: string): boolean {
  return BINARY.test(name) && !NOTES.test(name);
}

/** A source in some language that judges use, which is a program by itself. */
export function isSource(name: string): boolean {
  return SOURCE.test(name) && !SUPPORT.test(name);
}

/** Source text of C or C++ that is only included. */
export function isHeader(name: string): boolean {
  return /\.(h|hh|hpp|hxx|inc|inl|tcc)$/i.test(name);
}

/** A source, a header, or a script that builds or runs a folder. */
export function isProgramPart(name: string): boolean {
  return SOURCE.test(name) || SUPPORT.test(name) || name === "build" || name === "run";
}

/** None of the kinds here, so perhaps a source in a rare language. */
export function isUnknown(name: string): boolean {
  return !isLeftover(name) && ![SOURCE, SUPPORT, NOTES, DATA, BINARY].some((pattern) => pattern.test(name));
}
