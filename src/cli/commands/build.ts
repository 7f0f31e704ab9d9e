import { basename, join } from "node:path";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { BuildOutcome, PackageBuild } from "../../workflows/build/build.ts";
import { defineCommand, type Presentation, type Work } from "../command.ts";
import {
  ALL_OPTION,
  flag,
  LIMIT_OPTIONS,
  REPORT_OPTIONS,
  repeatable,
  SOURCE_OPTIONS,
  TESTS_OPTION,
} from "../options.ts";
import { paragraphs, showBuild } from "../terminal/build-view.ts";
import { plural } from "../terminal/text.ts";

export const buildCommand = defineCommand()({
  usage: "build",
  summary: "Generate, validate and answer the tests, and verify every solution",
  options: {
    check: flag("Write nothing; fail where tests/ differs"),
    watch: flag("Build again after every save"),
    strict: flag("Fail on warnings too"),
    force: flag("Replace files in tests/ that the build did not write"),
    retime: flag("Measure every run anew"),
    solution: repeatable("Only the solutions that match this glob"),
    ...TESTS_OPTION,
    ...ALL_OPTION,
    ...LIMIT_OPTIONS,
    ...SOURCE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  examples: [
    ["ojpack build", "Build the nearest package"],
    ["ojpack build --check --strict", "What a CI job runs"],
    ["ojpack build -C contest/", "Build every package in a folder"],
  ],
  blank: { tests: [], solutions: [] },
  async run({ check, watch, strict, force, solution, tests, all, report }, perform, session) {
    const { build } = await import("../../workflows/build/build.ts");
    const work =
      (unwatched: Diagnostic[] = []): Work =>
      async (live) => {
        const startedMs = Date.now();
        const outcome = await build(live, { check, force, solutions: solution, tests, all, report });
        outcome.diagnostics.unshift(...unwatched);
        return present(outcome, strict, Date.now() - startedMs, watch);
      };
    if (!watch) return perform(work());
    const { watchPackages } = await import("../../workflows/watch.ts");
    await watchPackages(session, (unwatched) => perform(work(unwatched)));
  },
});

function present(
  outcome: BuildOutcome,
  strict: boolean | undefined,
  elapsedMs: number,
  watching?: boolean,
): Presentation {
  const { packages, isCollection, diagnostics } = outcome;
  const first = packages[0] as PackageBuild;
  const count = (severity: string): string[] => {
    const total = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
    return total > 0 ? [plural(total, severity)] : [];
  };
  return {
    outcome,
    strict,
    json: () => (isCollection ? collectionJson(packages) : packageJson(first)),
    lines: (look) => paragraphs(packages.map((one) => showBuild(look, one))),
    closing({ paint }, ok) {
      const status = paint("bold", ok ? paint("green", "Build passed") : paint("red", "Build failed"));
      const findings = [...count("error"), ...count("warning")].join(", ");
      const seconds = `in ${(elapsedMs / 1000).toFixed(elapsedMs < 1000 ? 2 : 1)} s`;
      return `${status} ${seconds}${findings && `: ${findings}`}${watching ? paint("dim", ". Watching for changes.\n") : ""}`;
    },
  };
}

function packageJson({ diagnostics: _, incomplete: __, ...build }: PackageBuild) {
  return { tests: [], solutions: [], ...build };
}

/** Every package's own document, and their tests and solutions together, with paths from the folder above. */
function collectionJson(builds: PackageBuild[]): object {
  const packages = builds.map((build) => ({ name: basename(build.root), ...packageJson(build) }));
  return {
    tests: packages.flatMap(({ name: folder, tests }) =>
      tests.map((test) => ({
        ...test,
        name: join(folder, test.name),
        input: join(folder, test.input),
        answer: join(folder, test.answer),
      })),
    ),
    solutions: packages.flatMap(({ name, solutions }) =>
      solutions.map((one) => ({ ...one, path: join(name, one.path) })),
    ),
    packages,
  };
}
