import { z } from "zod";
import { parseSizeKiB, parseTimeMs } from "../../model/units.ts";
import * as field from "../yaml/fields.ts";

const { text, nonNegative, positive } = field;

/** To Hydro, a whole number with no unit is milliseconds. */
const time = field.scalar(
  (written) => (/^0+$/.test(written) ? 0 : parseTimeMs(written.replace(/^(\d+)m?$/i, "$1ms"))),
  (written) => `"${written}" is not a time such as 1s or 500ms`,
);
const memory = field.scalar(
  (written) => (/^0+$/.test(written) ? 0 : parseSizeKiB(written)),
  (written) => `"${written}" is not a size such as 256m`,
);
const source = z.union([
  text.transform((file) => ({ file, lang: "auto" })),
  z.looseObject({ file: text, lang: text.default("auto") }),
]);
const testCase = z.looseObject({ input: text, output: text, time, memory, score: nonNegative }).partial();
const subtask = z
  .looseObject({
    id: nonNegative,
    type: field.choice("min", "max", "sum"),
    if: z.array(nonNegative),
    score: nonNegative,
    time,
    memory,
    cases: z.array(testCase),
  })
  .partial();

export const configSchema = z
  .looseObject({
    type: text,
    time,
    memory,
    filename: text,
    checker_type: field.choice("default", "strict", "testlib", "kattis", "hustoj", "lemon", "qduoj", "syzoj"),
    checker: source,
    interactor: source,
    multi_pass: nonNegative,
    user_extra_files: z.array(text),
    judge_extra_files: z.array(text),
    cases: z.array(testCase),
    subtasks: z.array(subtask),
    time_limit_rate: z.record(z.string(), positive),
    memory_limit_rate: z.record(z.string(), positive),
  })
  .partial();

export const aboutSchema = z.looseObject({ title: text }).partial();

export type HydroConfig = z.output<typeof configSchema>;
export type HydroSubtask = z.output<typeof subtask>;
export type HydroSource = z.output<typeof source>;
