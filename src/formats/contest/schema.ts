import { z } from "zod";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import { problemSchema } from "../native/schema.ts";
import { checkYaml } from "../yaml/check.ts";
import * as field from "../yaml/fields.ts";
import { parseYaml } from "../yaml/parse.ts";
import { type Lines, originOf } from "../yaml/places.ts";

const { section, text } = field;

const contestSchema = section({
  name: z
    .union([text, z.record(z.string(), text)])
    .describe("The title, or titles by language code. The first is the contest's own language."),
  problems: field.oneOrMany(text).describe("The problems' folders, in order: A, B, C."),
  rules: field.choice("csp", "ioi", "icpc").describe("How submissions are marked and contestants ranked."),
  limits: problemSchema.shape.limits.partial().describe("For each problem that does not state its own."),
  languages: problemSchema.shape.languages.unwrap().describe("For every problem. A problem's own settings win."),
  roster: text.describe("A CSV file whose first column names the contestants."),
}).partial();

const icpcProblems = z.array(z.looseObject({ id: text, "short-name": text, label: text, letter: text }).partial());

/** ICPC's files hold many keys that ojpack does not use, so only these are read. */
const icpcContest = z.looseObject({ name: text, formal_name: text, problems: icpcProblems }).partial();
const icpcProblemsFile = z.union([
  icpcProblems,
  z.looseObject({ problems: icpcProblems }).transform(({ problems }) => problems),
]);

/** Keys that ICPC's contest.yaml has, and ojpack's does not. */
const ICPC_KEYS =
  /^(id|formal_name|duration|uuid|short[-_]name|start[-_]time|penalty[-_]time|scoreboard[-_].*|subtitle|year|test_?session)$/;
const OUR_KEYS = /^(rules?|roster|limits?)$/i;

export type ContestSettings = z.output<typeof contestSchema> & { labels?: (string | undefined)[]; isIcpc?: boolean };

/** JSON-safe, so that unchanged files need neither yaml nor zod. */
export interface CheckedContest {
  settings?: ContestSettings;
  lines: Lines;
  diagnostics: Diagnostic[];
}

/** Takes the texts of contest.yaml and of ICPC's problems.yaml. A file that is not there is empty. */
export function checkContest(contestText: string, problemsText: string): CheckedContest {
  const { data } = parseYaml(contestText, "contest.yaml");
  const keys = Object.keys(data ?? {});
  // If ojpack's own file were read as ICPC's, its rules would be silently ignored.
  const isOurs = keys.some((key) => OUR_KEYS.test(key)) || typeof Object(data).problems?.[0] === "string";
  const isIcpc = !isOurs && (keys.some((key) => ICPC_KEYS.test(key)) || problemsText !== "");
  if (!isIcpc) {
    const { value: settings, lines, diagnostics } = checkYaml(contestText || "{}", "contest.yaml", contestSchema);
    if (!("/rules" in lines) || Object(data).rules !== undefined) return { settings, lines, diagnostics };
    const fault = error(
      "invalid-value",
      "rules is empty; write csp, ioi or icpc",
      originOf("contest.yaml", lines, ["rules"]),
    );
    return { lines, diagnostics: [...diagnostics, fault] };
  }
  const contest = checkYaml(contestText || "{}", "contest.yaml", icpcContest);
  const listed = problemsText ? checkYaml(problemsText, "problems.yaml", icpcProblemsFile) : undefined;
  const problems = listed?.value ?? contest.value?.problems;
  const settings = {
    isIcpc,
    name: contest.value?.formal_name ?? contest.value?.name,
    problems: problems?.map((problem) => problem.id ?? problem["short-name"] ?? ""),
    labels: problems?.map((problem) => problem.label ?? problem.letter),
  };
  return { settings, lines: {}, diagnostics: [...contest.diagnostics, ...(listed?.diagnostics ?? [])] };
}

/** The JSON Schema of contest.yaml, for editors' completion and hints. */
export function contestJsonSchema(): object {
  return { ...z.toJSONSchema(contestSchema, { io: "input", target: "draft-7" }), title: "ojpack contest.yaml" };
}
