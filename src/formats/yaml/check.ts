import type { z } from "zod";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import { type ParsedYaml, parseYaml } from "./parse.ts";
import { type KeyPath, originOf } from "./places.ts";

type Issue = z.core.$ZodIssue;
type SchemaFault = { code: string; path: KeyPath; message: string };

const MAX_FAULTS_SHOWN = 20;
const SHAPES: Record<string, string> = { object: "keys and values", record: "keys and values", array: "a list" };

/** Parses YAML and checks it against a schema. `value` is unset if there is an error. */
export function checkYaml<T>(text: string, file: string, schema: z.ZodType<T>): ParsedYaml & { value?: T } {
  const parsed = parseYaml(text, file);
  if (parsed.diagnostics.length === 0) {
    const result = schema.safeParse(parsed.data, { reportInput: true });
    if (result.success) return { ...parsed, value: result.data };
    const faults = result.error.issues.flatMap((issue) => faultsOf(issue, []));
    // A misspelt key explains a missing one, so it comes first.
    faults.sort((a, b) => Number(b.code === "unknown-key") - Number(a.code === "unknown-key"));
    parsed.diagnostics = faults
      .slice(0, MAX_FAULTS_SHOWN)
      .map(({ code, path, message }) => error(code, message, originOf(file, parsed.lines, path)));
  }
  return { ...parsed, diagnostics: [...typingSlips(text, file), ...parsed.diagnostics] };
}

function faultsOf(issue: Issue, base: KeyPath): SchemaFault[] {
  const path = [...base, ...issue.path];
  const key = path.filter((part) => typeof part === "string").join(".") || "the file";
  const invalid = (message: string): SchemaFault[] => [{ code: "invalid-value", path, message: `${key}: ${message}` }];
  if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split("\n");
    return issue.keys.map((name, at) => ({ code: "unknown-key", path: [...path, name], message: messages[at] ?? "" }));
  }
  if (issue.code === "invalid_key") return invalid(issue.issues[0]?.message ?? issue.message);
  if (issue.code !== "invalid_type" && issue.code !== "invalid_union") return invalid(issue.message);
  if (issue.input === undefined) return [{ code: "missing-key", path, message: `${key} is required` }];
  const branches = issue.code === "invalid_union" ? issue.errors : [[{ ...issue, path: [] }]];
  const fitting = branches.find((branch) => !branch.some(wantedShape));
  if (fitting) return fitting.flatMap((inner) => faultsOf(inner, path));
  const found = Array.isArray(issue.input) ? "array" : typeof issue.input;
  const wanted = new Set(branches.flat().map(wantedShape));
  return invalid(`expected ${[...wanted].join(" or ")}, found ${shapeName(found)}`);
}

/** Set where the issue is that the value as a whole has the wrong shape. */
function wantedShape(issue: Issue): string | undefined {
  return issue.code === "invalid_type" && issue.path.length === 0 ? shapeName(issue.expected) : undefined;
}

function shapeName(type: string): string {
  return SHAPES[type] ?? "a single value";
}

/** Typing mistakes for which the YAML parser's own error would be misleading. */
function typingSlips(text: string, file: string): Diagnostic[] {
  const slips: [RegExp, string][] = [
    [/^<{7} /, "git's conflict marks stand here; keep the lines that you want, and remove the marks"],
    [/(^[ -]*|[{,] *)[\w./-]+ ?：/, 'a full-width colon (：) follows the key; type ": "'],
    [/\{[^"'{}]*\w，\s*\w+[:：]/, 'a full-width comma (，) stands between the values; type ", "'],
    [/^ *[\u3000\u00a0]|^[ -]*\w+:?[\u3000\u00a0]/, "a full-width or no-break space stands here; type plain spaces"],
    [/(^[ -]*|[{,] *)[a-z_]+:[\p{L}\p{N}]/u, "a space must follow the key's colon"],
  ];
  const lines = text.split("\n").map((line) => line.slice(0, 200).replace(/(^|\s)#.*/, ""));
  return slips.flatMap(([pattern, message]) => {
    const index = lines.findIndex((line) => pattern.test(line));
    return index < 0 ? [] : [error("yaml-syntax", message, { file, line: index + 1 })];
  });
}
