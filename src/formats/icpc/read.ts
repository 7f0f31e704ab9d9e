import { basename, join } from "node:path";
import { isClutter } from "../../model/file-kinds.ts";
import type { Group, Problem, StatementFile } from "../../model/problem.ts";
import { parseTimeMs } from "../../model/units.ts";
import { readAttachments } from "../attachments.ts";
import { FOREIGN_POLICY, problemDefaults } from "../defaults.ts";
import { MAX_TIME_MS } from "../limits.ts";
import type { PackageFolder } from "../package-folder.ts";
import { sourcesWithout, storedFiles, storedText } from "../sources.ts";
import { statementFile } from "../statements.ts";
import { type IcpcPackage, loadConfig } from "./config.ts";
import { casesIn, type DataCase, readData } from "./data.ts";
import { iniValue } from "./domjudge-ini.ts";
import { readIncludes } from "./includes.ts";
import { readScoring } from "./scoring.ts";
import { readSubmissions } from "./submissions.ts";
import { readChecker, readValidators, type TestWithSource } from "./tools.ts";

/** The specification's typical default. */
const DEFAULT_MEMORY_KIB = 2048 * 1024;
/** What an accepted solution may take while a limit is being derived from it. */
const TIME_CEILING_MS = 60_000;
const DEFAULT_VALIDATION_MS = 60_000;
const DEFAULT_PASSES = 2;
const PROGRAM_FOLDERS = [
  "input_validators",
  "input_format_validators",
  "output_validator",
  "output_validators",
  "graders",
  "include",
  "submissions",
];

export async function readIcpc(folder: PackageFolder): Promise<Problem | undefined> {
  const config = await loadConfig(folder);
  if (!config) return undefined;
  folder.shareSources(PROGRAM_FOLDERS);
  if (folder.files("static_validator").some(({ name }) => !isClutter(name))) {
    folder.error("unsupported", "static validators cannot be run", { file: "static_validator" });
  }
  const data = await readData(config, ["sample", "secret"]);
  const { groups, scoring } = readScoring(config, data);
  const planned = planTests(config, casesIn(data), groups);
  const plan = planned.map(({ test }) => test);
  const statements = folder.leniently(() => readStatements(folder)).value;
  const constants = [...config.constants].filter(([name]) => !name.includes("."));
  return {
    ...problemDefaults(),
    format: `icpc-${config.version}`,
    root: folder.root,
    policy: { ...FOREIGN_POLICY, prefersPyPy: true },
    names: readNames(config, statements),
    shortName: basename(folder.root),
    uuid: config.settings.uuid,
    ...readLimits(config),
    constants: Object.fromEntries(constants),
    groups,
    plan,
    scoring,
    ...(await readSubmissions(config)),
    ...(await readValidators(config, planned)),
    ...readChecker(config, planned, scoring),
    ...(config.traits.has("multi-pass") && { passes: config.settings.limits?.validation_passes ?? DEFAULT_PASSES }),
    ...(config.traits.has("submit-answer") && { isOutputOnly: true }),
    sources: sourcesWithout(folder, [join(folder.root, "data"), ...storedFiles(plan)]),
    ...readIncludes(config),
    attachments: folder.leniently(() => readAttachments(folder)).value,
    sharedSources: [...folder.sharedSources],
    substitutions: Object.fromEntries([...config.constants].map(([name, text]) => [`{{${name}}}`, text])),
    languages: { cpp: { extensions: [".C"] } },
    statements,
  };
}

function planTests({ folder, traits }: IcpcPackage, cases: DataCase[], groups: Group[]): TestWithSource[] {
  const names = new Set(groups.map(({ name }) => name));
  const groupOf = (path: string): string => {
    const parent = path.slice(0, path.lastIndexOf("/"));
    return names.has(parent) || !parent.includes("/") ? parent : groupOf(parent);
  };
  if (!cases.some(({ name }) => name.startsWith("secret/"))) {
    const advice = folder.find("generators/generators.yaml") ? "; write them with `bt generate` first" : "";
    if (cases.length === 0) folder.error("no-tests", `data/ holds no tests${advice}`);
    else folder.warn("no-secret-tests", `data/secret/ holds no tests${advice}`);
  }
  return cases.map((source) => {
    const { name, input, answer, description, settings, origin } = source;
    if (settings.args?.length)
      folder.error("unsupported", "tests that pass `args` to the solution cannot be judged", origin);
    if (!answer && !traits.has("interactive")) {
      folder.error("missing-file", `its answer ${basename(name)}.ans is missing`, { file: input.path });
    }
    const test: TestWithSource["test"] = {
      name,
      group: groupOf(name),
      description,
      origin: { file: input.path },
      input: storedText(input, false),
      answer: answer ? storedText(answer, false) : { kind: "inline", text: "" },
    };
    return { test, source };
  });
}

function readLimits({ folder, settings, version }: IcpcPackage): Pick<Problem, "limits" | "derivedTime"> {
  const {
    time_limit,
    time_multiplier,
    time_multipliers,
    time_resolution = 1000,
    memory,
    output,
    validation_time: juryMs = DEFAULT_VALIDATION_MS,
  } = settings.limits ?? {};
  const fixed = time_limit ?? recordedTimeLimit(folder);
  const limits = {
    timeMs: fixed ?? TIME_CEILING_MS,
    memoryKiB: memory ?? DEFAULT_MEMORY_KIB,
    outputBytes: output && output * 1024,
    juryMs,
  };
  if (fixed !== undefined) return { limits };
  const multiplier = time_multipliers?.ac_to_time_limit ?? time_multiplier ?? (version === "legacy" ? 5 : 2);
  return { limits, derivedTime: { multiplier, resolutionMs: time_resolution } };
}

/** The limit that the contest used, from the files that DOMjudge reads, in its order. */
function recordedTimeLimit(folder: PackageFolder): number | undefined {
  const ini = iniValue(folder, "timelimit");
  const [file, written] = ini === undefined ? [".timelimit", folder.text(".timelimit")] : ["domjudge-problem.ini", ini];
  if (!written?.trim()) return undefined;
  const ms = parseTimeMs(written);
  if (ms !== undefined && ms <= MAX_TIME_MS) return ms;
  return folder.error("invalid-value", `the time limit is not a number of seconds up to ${MAX_TIME_MS / 1000}`, {
    file,
  });
}

function readStatements(folder: PackageFolder): StatementFile[] {
  return ["statement", "problem_statement", "solution"]
    .flatMap((path) => folder.list(path))
    .flatMap((file) => {
      const [, kind, language = "en"] = /^(problem|solution)(?:\.([a-z]{2,3}(?:-\w+)?))?\.\w+$/.exec(file.name) ?? [];
      return kind ? statementFile(folder, file, kind === "problem" ? "statement" : "editorial", language) : [];
    });
}

/** Legacy packages often name the problem only in its statement. */
function readNames({ folder, settings: { name } }: IcpcPackage, statements: StatementFile[]): Problem["names"] {
  if (name !== undefined) return typeof name === "string" ? { "": name } : name;
  const titles = statements
    .filter(({ kind, format }) => kind === "statement" && format === "tex")
    .flatMap(({ path, language }) => {
      const tex = folder.bytes(path)?.toString() ?? "";
      const title = /^%%\s*plainproblemname:(.+)/m.exec(tex)?.[1] ?? /\\problemname\{(.{1,200})\}/.exec(tex)?.[1];
      return title ? [[language, title.trim()]] : [];
    });
  return titles.length > 0 ? Object.fromEntries(titles) : { "": basename(folder.root) };
}
