import { z } from "zod";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import { didYouMean } from "../spelling.ts";
import { checkYaml } from "../yaml/check.ts";
import * as field from "../yaml/fields.ts";
import { type Lines, originOf } from "../yaml/places.ts";

const { text, positive, anyNumber, nonNegative } = field;

/** These flags are split at white space, with no quoting. */
const flags = z.union([text.transform((line) => line.split(/\s+/).filter(Boolean)), z.array(text)]);
const flagsByName = z.union([flags, z.record(z.string(), flags)]);

const range = field.scalar(
  (written) => (/^\s*([+-]?(inf|[\d.]+(e[+-]?\d+)?)(\s+|$)){2}$/i.test(written) ? written : undefined),
  (written) => `"${written}" is not two numbers, such as "0 100"`,
);
const maxScore = field.scalar(
  (written) => (written === "unbounded" ? 0 : field.parseDecimal(written)),
  (written) => `"${written}" is neither a number nor unbounded`,
);
const aggregation = field.choice("pass-fail", "sum", "min");
const requirePass = field.oneOrMany(text);

const gradingKeys = { accept_score: anyNumber, reject_score: anyNumber, range };

/** Keys that are valid, but play no part in judging. */
function unread<const Key extends string>(...keys: Key[]): Record<Key, z.ZodUnknown> {
  return Object.fromEntries(keys.map((key) => [key, z.unknown()])) as Record<Key, z.ZodUnknown>;
}

const limits = z
  .object({
    time_limit: field.timeMs,
    time_resolution: field.timeMs,
    time_multiplier: positive,
    time_multipliers: z.object({ ac_to_time_limit: positive.optional() }),
    memory: field.sizeKiB,
    output: field.sizeKiB,
    validation_time: field.timeMs,
    ...unread("time_safety_margin", "code", "compilation_time", "compilation_memory"),
    ...unread("validation_memory", "validation_output"),
    validation_passes: positive.refine(
      (count) => Number.isInteger(count) && count >= 2,
      "must be a whole number from 2 up",
    ),
  })
  .partial();

const grading = z.object({ objective: field.choice("min", "max"), on_reject: text, ...gradingKeys }).partial();

const problem = z
  .object({
    problem_format_version: text,
    type: flags,
    name: z.union([text, z.record(z.string(), text)]),
    uuid: text,
    limits,
    validation: z.union([
      flags,
      z.record(z.string(), field.flag).transform((on) => Object.keys(on).filter((key) => on[key])),
    ]),
    validator_flags: flags,
    grading,
    scoring: grading,
    constants: z.record(z.string(), z.union([text.transform((value) => ({ value })), z.record(z.string(), text)])),
    ...unread("version", "author", "credits", "source", "source_url", "license", "rights_owner", "embargo_until"),
    ...unread("keywords", "languages", "allow_file_writing"),
  })
  .partial();

/** testdata.yaml, test_group.yaml and a test's own NAME.yaml, in every version. */
const data = z
  .object({
    input_validator_flags: flagsByName,
    input_validator_args: flagsByName,
    output_validator_flags: z.union([flags, z.object({ flags: flags.default([]) }).transform((named) => named.flags)]),
    output_validator_args: flags,
    args: flags,
    description: text,
    ...gradingKeys,
    on_reject: field.choice("break", "continue"),
    grading: field.choice("default", "custom"),
    grader_flags: flags,
    max_score: maxScore,
    score_aggregation: aggregation,
    require_pass: requirePass,
    scoring: z.object({ score: maxScore, aggregation, require_pass: requirePass }).partial(),
    ...unread("static_validation_score", "static_validator_args", "input_visualizer_args", "output_visualizer_args"),
    ...unread("full_feedback", "hint"),
  })
  .partial();

const verdicts = field.oneOrMany(field.choice("AC", "WA", "TLE", "RTE"));
const demands = z
  .object({
    permitted: verdicts,
    required: verdicts,
    score: z.union([
      nonNegative.transform((only): [number, number] => [only, only]),
      z.tuple([nonNegative, nonNegative]),
    ]),
    use_for_time_limit: z.string().transform((word) => word.toLowerCase()),
  })
  .partial();
const rule = z
  .object({
    ...demands.shape,
    language: text,
    entrypoint: text,
    model_solution: field.flag,
    ...unread("authors", "message"),
  })
  .partial();
/** Any key that a rule does not have is a glob of tests. */
const scopedRule = z.preprocess(
  (written) => {
    if (typeof written !== "object") return written;
    const scopes = Object.entries(written ?? {}).filter(([key]) => !Object.hasOwn(rule.shape, key));
    return { ...written, scopes: Object.fromEntries(scopes) };
  },
  rule.extend({ scopes: z.record(z.string(), demands) }),
);

const SCHEMAS = { problem, data, submissions: z.record(z.string(), scopedRule) };

export type Documents = { [Kind in keyof typeof SCHEMAS]: z.output<(typeof SCHEMAS)[Kind]> };
export type VerdictRule = z.output<typeof demands>;

export interface CheckedDocument<Kind extends keyof Documents> {
  value?: Documents[Kind];
  lines: Lines;
  diagnostics: Diagnostic[];
}

/** An unknown key is only a warning, since judges add keys of their own. */
export function checkDocument<Kind extends keyof Documents>(
  kind: Kind,
  yaml: string,
  file: string,
): CheckedDocument<Kind> {
  const schema: z.ZodType = SCHEMAS[kind];
  const { value, data: written, lines, diagnostics } = checkYaml(yaml, file, schema);
  function warnOfUnknownKeys(mapping: unknown, { shape }: z.ZodObject, path: string[]): void {
    for (const key of Object.keys(mapping ?? {}).filter((each) => !Object.hasOwn(shape, each))) {
      const message = `unknown key ${JSON.stringify(key)} is ignored${didYouMean(key, Object.keys(shape))}`;
      diagnostics.push(warning("unknown-key", message, originOf(file, lines, [...path, key])));
    }
  }
  if (value && schema instanceof z.ZodObject) warnOfUnknownKeys(written, schema, []);
  if (value && kind === "problem") warnOfUnknownKeys((written as Documents["problem"]).limits, limits, ["limits"]);
  return { value: value as Documents[Kind] | undefined, lines, diagnostics };
}
