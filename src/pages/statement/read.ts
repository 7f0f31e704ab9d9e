import { dirname, extname, relative, resolve } from "node:path";
import querystring from "node:querystring";
import type { Token } from "markdown-it";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { fillConstants } from "./constants.ts";
import { withoutFileNotes } from "./file-notes.ts";
import { grammarFor } from "./highlight.ts";
import { labelsFor } from "./labels.ts";
import { renderFormula } from "./maths.ts";
import { withoutNotes } from "./notes.ts";
import { isInside, StatementFiles, UnusableFile } from "./package-files.ts";
import { subtaskTable } from "./subtasks.ts";
import { DIRECTIVE, parse } from "./syntax.ts";

export interface Picture {
  /** A relative path that never leads upward: how the exported Markdown and HTML refer to it. */
  name: string;
  location: string;
  mediaType: string;
  /** Without notes, so not always what `location` holds. */
  bytes: Buffer;
}

/** A statement with everything that it refers to. */
export interface Statement {
  /** Without notes, and with the constants filled in. */
  source: string;
  tokens: Token[];
  /** The Markdown that stands in for an `include` or `subtasks` directive. */
  expansions: Map<Token, string>;
  /** By the address that the source gives. */
  pictures: Map<string, Picture>;
  /** Every file that was read or looked for: absolute. */
  reads: string[];
  diagnostics: Diagnostic[];
}

const MEDIA_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
};
const COUNTRY_CODES = new Map(Object.entries({ cn: "zh", jp: "ja", cz: "cs", dk: "da", gr: "el", ua: "uk", vn: "vi" }));
/** No more faults than this are reported for one file. */
const MOST_FAULTS = 100;

/** Reads and checks a Markdown statement. A fault leaves a gap and a diagnostic, so that one pass finds them all. */
export function readStatement(problem: Problem, file: StatementFile): Statement {
  const files = new StatementFiles(problem.root);
  const diagnostics: Diagnostic[] = [];
  const attempt = (code: string, subject: string, token: Token | undefined, use: () => void): void => {
    try {
      use();
    } catch (cause) {
      if (!(cause instanceof UnusableFile)) throw cause;
      fault(code, `${subject} ${cause.message}`, token);
    }
  };
  const fault = (code: string, message: string, token?: Token): void => {
    diagnostics.push(error(code, message, { file: file.path, line: token && sourceLine(lineOf(token)) }));
  };

  let source = "";
  attempt("statement-unreadable", `the ${file.kind}`, undefined, () => {
    if (file.format !== "markdown") throw new UnusableFile("is not Markdown, the only format that can be rendered");
    source = files.text(file.location);
  });
  const { text, sourceLine, faults } = withoutNotes(source);
  for (const { message, line } of faults.slice(0, MOST_FAULTS))
    diagnostics.push(error("statement-note", message, { file: file.path, line }));
  // The ICPC format leaves an unknown constant in place, and allows only a warning.
  const onUnknown = problem.policy.strict ? error : warning;
  source = fillConstants(text, problem.constants, (message, line) => {
    if (diagnostics.length >= MOST_FAULTS) return;
    diagnostics.push(onUnknown("statement-constant", message, { file: file.path, line: sourceLine(line) }));
  });
  if (problem.policy.strict) diagnostics.push(...checkLanguage(file));
  source = withSubtasks(source, problem, file);

  const { tokens, all, lineOf } = parse(source);
  const expansions = new Map<Token, string>();
  const pictures = new Map<string, Picture>();
  for (const token of all) {
    if (diagnostics.length >= MOST_FAULTS) break;
    if (token.type === "maths") {
      const reason = formulaFault(token);
      if (reason) fault("statement-formula", `bad formula: ${reason}`, token);
    } else if (token.type === "image") {
      const address = String(token.attrGet("src"));
      if (address.startsWith("data:")) continue;
      const path = querystring.unescape(address);
      attempt("statement-picture", `the picture ${path}`, token, () => {
        pictures.set(address, readPicture(path, dirname(file.location), problem.root, files));
      });
    } else if (token.type === "directive" && token.info === "include") {
      attempt("statement-include", `the included file ${token.content}`, token, () => {
        const code = files.text(resolve(problem.root, token.content));
        expansions.set(token, listing(token.content, /\.md$/i.test(token.content) ? withoutNotes(code).text : code));
      });
    } else if (token.type === "directive" && token.info === "subtasks") {
      expansions.set(token, subtaskTable(problem, labelsFor(file.language)));
    } else if (token.type === "inline" && hasStrayDirective(token)) {
      fault("statement-directive", `${DIRECTIVE.exec(token.content)?.[0]} must stand on a line of its own`, token);
    }
  }
  diagnostics.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { source, tokens, expansions, pictures, reads: [...files.reads], diagnostics };
}

/** A country's code, such as cn or jp, would silently get an English title and headings. */
function checkLanguage({ language, path }: StatementFile): Diagnostic[] {
  const meant = COUNTRY_CODES.get(language);
  return meant
    ? [warning("statement-language", `${language} names a country; its language is ${meant}`, { file: path })]
    : [];
}

/** A statement of our own format that does not place the table of subtasks gets it at its end. */
function withSubtasks(source: string, problem: Problem, file: StatementFile): string {
  const labels = labelsFor(file.language);
  const wanted = problem.policy.strict && file.kind === "statement" && subtaskTable(problem, labels) !== "";
  if (!wanted || parse(source).tokens.some(({ type, info }) => type === "directive" && info === "subtasks"))
    return source;
  return `${source}\n\n## ${labels.subtasks}\n\n{{subtasks}}\n`;
}

function hasStrayDirective({ content, children }: Token): boolean {
  const inText = children?.some((child) => child.type === "text" && DIRECTIVE.test(child.content));
  return inText === true && !content.includes("\\{{");
}

function formulaFault(token: Token): string | undefined {
  try {
    renderFormula(token, "mathml");
    return undefined;
  } catch (cause) {
    // A formula nested too deeply overflows the stack, so not every failure is a ParseError.
    const { rawMessage, message } = cause as Error & { rawMessage?: string };
    return `${rawMessage ?? message}, in ${token.markup}${token.content.trim().slice(0, 80)}${token.markup}`;
  }
}

function readPicture(path: string, folder: string, root: string, files: StatementFiles): Picture {
  if (/^(\w+:|\/\/)/.test(path)) throw new UnusableFile("is not in the package: pages work offline, so save a copy");
  const mediaType = MEDIA_TYPES[extname(path).toLowerCase()];
  if (!mediaType) throw new UnusableFile(`must end in one of ${Object.keys(MEDIA_TYPES).join(", ")}`);
  const location = resolve(folder, path);
  const bytes = withoutFileNotes(path, files.bytes(location, "pictures"));
  return { name: relative(isInside(folder, location) ? folder : root, location), location, mediaType, bytes };
}

function listing(path: string, code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${grammarFor(extname(path).slice(1)) ?? ""}\n${code.replace(/\r?\n$/, "")}\n${fence}`;
}
