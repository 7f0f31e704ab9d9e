import picomatch from "picomatch";
import { isLeftover } from "../../model/file-kinds.ts";
import type { Verdict } from "../../model/judgement.ts";
import type { Expectation, Problem, Program, Solution } from "../../model/problem.ts";
import { ANY_VERDICT } from "../expectations.ts";
import { didYouMean } from "../spelling.ts";
import { type IcpcPackage, loadDocument, type YamlDocument } from "./config.ts";
import { expectedResults } from "./expected-results.ts";
import { languageId, optionalPrograms } from "./programs.ts";
import type { VerdictRule } from "./schemas.ts";

type RulesByFolder = Record<string, VerdictRule>;
type SubmissionRule = YamlDocument<"submissions">["value"][string] & {
  glob: string;
  declaredBy: string;
  matches(path: string): boolean;
};

/** The format has four verdicts. Judges count a breach of the memory or output limit as one of them, each in its own way. */
const VERDICTS: Record<"AC" | "WA" | "TLE" | "RTE", Verdict[]> = {
  AC: ["AC"],
  WA: ["WA", "OLE"],
  TLE: ["TLE", "OLE"],
  RTE: ["RE", "MLE", "OLE"],
};

const LEGACY: RulesByFolder = {
  accepted: { permitted: ["AC"] },
  partially_accepted: {},
  wrong_answer: { permitted: ["AC", "WA"], required: ["WA"] },
  time_limit_exceeded: { permitted: ["AC", "WA", "TLE"], required: ["TLE"] },
  run_time_error: { required: ["RTE"] },
};

/** A grader combines the tests' verdicts into one, so the other tests may get any verdict. */
const LEGACY_SCORING: RulesByFolder = {
  ...LEGACY,
  wrong_answer: { required: ["WA"] },
  time_limit_exceeded: { required: ["TLE"] },
};

const CURRENT: RulesByFolder = {
  ...LEGACY,
  time_limit_exceeded: { permitted: ["AC", "TLE"], required: ["TLE"] },
  run_time_error: { permitted: ["AC", "RTE"], required: ["RTE"] },
  rejected: { required: ["WA", "TLE", "RTE"] },
  brute_force: { permitted: ["AC", "TLE", "RTE"], required: ["TLE", "RTE"] },
};

/** In order of preference: fast languages, whose compiler is most likely installed. */
const REFERENCE_ENDINGS = [/\.(cpp|cc|cxx|c)$/, /\.(rs|go|java)$/, /\.(py|js|ts)$/, /\/[^./]*$/];

export async function readSubmissions(config: IcpcPackage): Promise<Pick<Problem, "solutions" | "reference">> {
  const { folder, version, traits } = config;
  const table = version !== "legacy" ? CURRENT : traits.has("scoring") ? LEGACY_SCORING : LEGACY;
  const rules = version === "legacy" ? [] : await readRules(config);
  const known = Object.keys(table);
  const present = folder
    .leniently(() => folder.list("submissions", (name) => !name.includes(".")))
    .value.filter((entry) => entry.isFolder && !isLeftover(entry.name));
  const solutions: Solution[] = [];
  let model: Program | undefined;
  for (const name of new Set([...known, ...present.map((entry) => entry.name)])) {
    for (const program of optionalPrograms(config, `submissions/${name}`).programs) {
      const own = rules.filter((rule) => rule.matches(program.path.slice("submissions/".length)));
      // DOMjudge reads the comment only outside the folders that it knows.
      const comment = Object.hasOwn(LEGACY, name) ? undefined : expectedResults(folder, program);
      const usual = comment ?? (known.includes(name) ? table[name] : undefined);
      if (usual || own.length > 0) solutions.push(toSolution(config, program, name, usual, own));
      else {
        const message = `the folder names no verdict in the ${version} format, so solutions that declare none are not run`;
        folder.warn("undeclared-solution", message + didYouMean(name, known), { file: `submissions/${name}` });
      }
      if (own.some((rule) => rule.model_solution)) model ??= solutions.at(-1)?.program;
    }
  }
  const correct = solutions
    .filter(({ expectations }) => expectations.some(({ scope, permitted }) => !scope && permitted.join() === "AC"))
    .map(({ program }) => program);
  const preferred = REFERENCE_ENDINGS.flatMap((ending) =>
    correct.filter(({ path, language }) => !language && ending.test(path)),
  );
  return { solutions, reference: correct.find((program) => program === model) ?? preferred[0] ?? correct[0] };
}

async function readRules({ folder }: IcpcPackage): Promise<SubmissionRule[]> {
  const { value, at } = await loadDocument(folder, "submissions", "submissions/submissions.yaml");
  return Object.entries(value).map(([written, rule]) => {
    const glob = tidyGlob(written);
    return {
      ...rule,
      glob,
      declaredBy: `submissions.yaml, line ${at(written).line}`,
      matches: picomatch([glob, `${glob}/**`]),
    };
  });
}

function toSolution(
  config: IcpcPackage,
  found: Program,
  name: string,
  usual: VerdictRule | undefined,
  rules: SubmissionRule[],
): Solution {
  const { version, settings } = config;
  // A key that is just the folder's name changes the folder's meaning; any other adds to it.
  const override = rules.find(({ glob }) => glob === name);
  const whole = [
    { declaredBy: `its folder, ${name}/`, ...usual, ...override },
    ...rules.filter((rule) => rule !== override),
  ];
  const scoped = rules.flatMap(({ scopes, declaredBy }) =>
    Object.entries(scopes).map(([scope, demands]) => ({
      ...toExpectation({ ...demands, declaredBy }),
      scope: tidyGlob(scope),
    })),
  );
  const expectations = whole.map(toExpectation);
  const isMinimised = (settings.grading ?? settings.scoring)?.objective === "min";
  if (name === "partially_accepted" && version !== "2025-09" && !isMinimised && expectations[0])
    expectations[0].imperfect = true;
  const setsTimeLimit = whole.some(({ permitted, use_for_time_limit: use }) => {
    const mayNotTimeOut = version === "2025-09" ? permitted?.includes("TLE") === false : permitted?.join() === "AC";
    return use === "lower" || (use !== "false" && mayNotTimeOut);
  });
  const code = rules.findLast((rule) => rule.language)?.language;
  const entry = rules.findLast((rule) => rule.entrypoint)?.entrypoint;
  const program = { ...found };
  if (code) program.language = languageId(code);
  if (entry) program.entry = entry;
  return { program, expectations: [...expectations, ...scoped], setsTimeLimit };
}

function toExpectation({
  permitted,
  required,
  score,
  use_for_time_limit: use,
  declaredBy,
}: VerdictRule & { declaredBy: string }): Expectation {
  const ours = (theirs: (keyof typeof VERDICTS)[]): Verdict[] => [
    ...new Set(theirs.flatMap((verdict) => VERDICTS[verdict])),
  ];
  const needed = required ?? (use === "upper" ? ["TLE" as const] : undefined);
  return {
    declaredBy,
    permitted: permitted ? ours(permitted) : [...ANY_VERDICT],
    required: needed && ours(needed),
    score,
  };
}

/** Braces may hold spaces and a single choice here, which picomatch would take literally. */
function tidyGlob(glob: string): string {
  return glob.replace(/\s|\/$/g, "").replace(/\{([^{},]*)\}/g, "$1") || "*";
}
