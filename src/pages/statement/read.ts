import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, extname, relative, resolve } from "node:path";
import querystring from "node:querystring";
import type { Token } from "markdown-it";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { ConstantValues, Problem, StatementFile } from "../../model/problem.ts";
import { convertLatex } from "../latex/convert.ts";
import { fillConstants } from "./constants.ts";
import { withoutFileNotes } from "./file-notes.ts";
import { grammarFor } from "./highlight.ts";
import { labelsFor } from "./labels.ts";
import { formulaFault } from "./maths.ts";
import { withoutNotes } from "./notes.ts";
import { COPY_ENDING, isInside, MEDIA_TYPES, StatementFiles, UnusableFile } from "./package-files.ts";
import { constantsWithGroups, hasSubtaskTable, subtaskTable } from "./subtasks.ts";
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

const COUNTRY_CODES = new Map(Object.entries({ cn: "zh", jp: "ja", cz: "cs", dk: "da", gr: "el", ua: "uk", vn: "vi" }));
/** No more faults than this are reported for one file. */
const MOST_FAULTS = 100;

/** Reads and checks a statement in Markdown or LaTeX. A fault leaves a gap and a diagnostic, so that one pass finds them all. */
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
    if (!["markdown", "tex"].includes(file.format))
      throw new UnusableFile("is not Markdown or LaTeX, so it cannot be rendered");
    source = files.text(file.location);
  });
  if (file.format === "tex") {
    const converted = convertLatex(source, problem, file);
    source = converted.markdown;
    diagnostics.push(...converted.diagnostics);
  }
  const { text, sourceLine, faults } = withoutNotes(source);
  for (const { message, line } of faults.slice(0, MOST_FAULTS))
    diagnostics.push(error("statement-note", message, { file: file.path, line }));
  // The ICPC format leaves an unknown constant in place, and allows only a warning.
  const constants = constantsWithGroups(problem);
  const onUnknown = problem.policy.strict ? error : warning;
  source = fillConstants(text, constants, (message, line) => {
    if (diagnostics.length >= MOST_FAULTS) return;
    diagnostics.push(onUnknown("statement-constant", message, { file: file.path, line: sourceLine(line) }));
  });
  if (problem.policy.strict) diagnostics.push(...checkLanguage(file));
  const table = describeSubtasks(problem, constants, file, (fault) => diagnostics.push(fault));
  const statesPoints = problem.groups.some(({ name }) => text.includes(`{{${name}.points}}`));
  if (table && !statesPoints) source = withSubtasks(source, problem, file);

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
        pictures.set(address, readPicture(path, file, problem.root, files));
      });
    } else if (token.type === "directive" && token.info === "include") {
      attempt("statement-include", `the included file ${token.content}`, token, () => {
        const code = files.text(resolve(problem.root, token.content));
        expansions.set(token, listing(token.content, /\.md$/i.test(token.content) ? withoutNotes(code).text : code));
      });
    } else if (token.type === "directive" && token.info === "subtasks") {
      expansions.set(token, table);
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

/** A statement of our own format that neither places the table of subtasks nor has its own gets it at its end. */
function withSubtasks(source: string, problem: Problem, { kind, language }: StatementFile): string {
  if (!problem.policy.strict || kind !== "statement") return source;
  const { tokens } = parse(source);
  const isPlaced = tokens.some(({ type, info }) => type === "directive" && info === "subtasks");
  if (isPlaced || hasSubtaskTable(tokens, language)) return source;
  return `${source}\n\n## ${labelsFor(language).subtasks}\n\n{{subtasks}}\n`;
}

/** The table of subtasks. A description is Markdown, in which the group's own constants need no prefix. */
function describeSubtasks(
  problem: Problem,
  constants: ConstantValues,
  { language }: StatementFile,
  report: (fault: Diagnostic) => void,
): string {
  return subtaskTable(problem, language, (description, group) => {
    const fault = (code: string, message: string): void =>
      report(error(code, `in the description of ${group.name}: ${message}`, { file: "problem.yaml" }));
    const { text, faults } = withoutNotes(description);
    for (const { message } of faults) fault("statement-note", message);
    const filled = fillConstants(text, { ...constants, ...group.constants }, (message) =>
      fault("statement-constant", message),
    );
    for (const token of parse(filled).all) {
      const reason = token.type === "maths" && formulaFault(token);
      if (reason) fault("statement-formula", `bad formula: ${reason}`);
    }
    return filled;
  });
}

function hasStrayDirective({ content, children }: Token): boolean {
  const inText = children?.some((child) => child.type === "text" && DIRECTIVE.test(child.content));
  return inText === true && !content.includes("\\{{");
}

function readPicture(path: string, file: StatementFile, root: string, files: StatementFiles): Picture {
  if (/^(\w+:|\/\/)/.test(path)) throw new UnusableFile("is not in the package: pages work offline, so save a copy");
  const mediaType = MEDIA_TYPES[extname(path).toLowerCase()];
  if (!mediaType) throw new UnusableFile(`must end in one of ${Object.keys(MEDIA_TYPES).join(", ")}`);
  const folder = dirname(file.location);
  const location = resolve(folder, path);
  const name = relative(isInside(folder, location) ? folder : root, location);
  const original = location.slice(0, -COPY_ENDING.length);
  const copy = file.pictureCopies && existsSync(original) && file.pictureCopies[realpathSync(original)];
  if (copy) return { name, location: copy, mediaType, bytes: readFileSync(copy) };
  return { name, location, mediaType, bytes: withoutFileNotes(path, files.bytes(location, "pictures")) };
}

function listing(path: string, code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${grammarFor(extname(path).slice(1)) ?? ""}\n${code.replace(/\r?\n$/, "")}\n${fence}`;
}
