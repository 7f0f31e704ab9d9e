import {
  type ExportServices,
  type PackedProblem,
  type PackedStatement,
  type PackedTest,
  type PackedTool,
  Unsupported,
} from "../../model/packed.ts";

export function requireStandardStreams({ io }: PackedProblem, judge: string): void {
  const files = [io.input, io.output].filter(Boolean).join(" and ");
  if (files)
    throw new Unsupported(
      "export-io",
      `solutions use ${files}, and ${judge} gives them only the standard streams; --standard-streams drops the files`,
    );
}

/**
 * The program that may give a test more than its worth. Absolute points usually allow that, so such a program counts
 * only if some solution really got more. If that first happens on the judge, the adapter reports a judge error.
 */
export function extraCreditGiver(problem: PackedProblem): PackedTool | undefined {
  const { credit, checker, interactor } = problem;
  const giver = [checker, interactor].find((tool) => credit && tool?.extraCredit);
  if (giver?.points !== "absolute") return giver;
  if (!earnsExtra.has(problem)) earnsExtra.set(problem, someSolutionEarnsExtra(problem));
  return earnsExtra.get(problem) ? giver : undefined;
}

/** A writer may ask once for each test. */
const earnsExtra = new WeakMap<PackedProblem, boolean>();

function someSolutionEarnsExtra({ solutions, tests }: PackedProblem): boolean {
  const worths = new Map(tests.map(({ name, worth = 0 }) => [name, worth]));
  const results = solutions.flatMap(({ judgement }) => judgement?.tests ?? []);
  return results.some(({ name, points = 0 }) => points > (worths.get(name) ?? 0) + 1e-6);
}

/** For a judge where a test earns at most its worth. */
export function refuseExtraCredit(problem: PackedProblem, judge: string): void {
  const giver = extraCreditGiver(problem);
  if (!giver) return;
  const cause = `it may give a test more than its worth (extra_credit), which ${judge} cannot count`;
  throw new Unsupported("export-scoring", `${cause}; --pass-fail leaves the scores out`, { file: giver.path });
}

export function refuseCredit({ checker, interactor }: PackedProblem, cause: string): Unsupported {
  const advice = `If it gives none, state "points: none" for it under "programs" in problem.yaml; or pass --pass-fail`;
  return new Unsupported("export-scoring", `it may give partial credit, and ${cause}. ${advice}`, {
    file: (checker ?? interactor)?.path,
  });
}

/** How a test is checked, where that may differ from test to test. */
export function checkingOf({ comparison, checkerArgs }: PackedTest): string {
  return JSON.stringify([comparison, checkerArgs]);
}

/** For a format with one checker setting. It takes that of the secret tests, since samples often differ by mistake. */
export function withOneCheckerSetting(
  problem: PackedProblem,
  judge: string,
  services: Pick<ExportServices, "warn">,
): PackedProblem {
  const { tests, checker, interactor, comparison } = problem;
  const model = tests.findLast(({ group }) => group !== "sample") ?? (tests[0] as PackedTest);
  const odd = tests.findLast((test) => checkingOf(test) !== checkingOf(model));
  if (odd && odd.group !== "sample") {
    const cause = `${odd.name} and ${model.name} are checked with different flags`;
    throw new Unsupported("checker-varies", `${cause}, and ${judge} has one setting for all tests`);
  }
  if (odd) services.warn("checker-varies", "the samples are now checked with the secret tests' flags");
  const args = model.checkerArgs ?? [];
  return {
    ...problem,
    comparison: comparison && (model.comparison ?? comparison),
    checker: checker && { ...checker, args: [...checker.args, ...args] },
    interactor: interactor && { ...interactor, args: [...interactor.args, ...args] },
  };
}

/** The statement in the language asked for, else in the judge's usual one, else the first. */
export function chooseStatement(
  { statements }: PackedProblem,
  usual: string,
  formats: PackedStatement["format"][],
  services: ExportServices,
): PackedStatement | undefined {
  const usable = formats
    .flatMap((format) =>
      statements.filter((statement) => statement.kind === "statement" && statement.format === format),
    )
    .sort(originalsFirst);
  const chosen = usable.find(({ language }) =>
    `${language}-`.replace("_", "-").startsWith(`${services.language ?? usual}-`),
  );
  if (services.language && !chosen)
    throw new Unsupported("no-statement", `there is no statement in ${services.language} to export`);
  if (usable.length === 0) warnNoStatement(formats, services);
  warnOfLosses(chosen ?? usable[0], services);
  return chosen ?? usable[0];
}

/** For sorting: what the author wrote comes before what was converted from LaTeX. */
export function originalsFirst(a: PackedStatement, b: PackedStatement): number {
  return Number(Boolean(a.losses)) - Number(Boolean(b.losses));
}

export function warnOfLosses(statement: PackedStatement | undefined, services: ExportServices): void {
  for (const { code, message, file, line } of statement?.losses ?? []) services.warn(code, message, { file, line });
}

export function warnNoStatement(formats: string[], services: ExportServices): void {
  services.warn(
    "export-statement",
    `the export has no statement, since it takes ${formats.join(" or ")} and there is none`,
  );
}

export function titleIn({ names, shortName }: PackedProblem, language = "en"): string {
  return names[language] ?? names[""] ?? names.en ?? Object.values(names)[0] ?? shortName;
}

export function memoryMegabytes({ limits }: PackedProblem): number {
  return Math.ceil(limits.memoryKiB / 1024);
}
