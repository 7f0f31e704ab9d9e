import { EMPTY } from "../../api/calls.ts";
import { defineCommand } from "../command.ts";
import {
  ALL_OPTION,
  flag,
  LIMIT_OPTIONS,
  REPORT_OPTIONS,
  repeatable,
  SOURCE_OPTIONS,
  TESTS_OPTION,
} from "../options.ts";
import { paragraphs, showBuild, showPath } from "../terminal/build-view.ts";
import { plural } from "../terminal/text.ts";

export const buildCommand = defineCommand()({
  usage: "build",
  summary: "Make the tests and their answers, and check every solution",
  options: {
    check: flag("Write nothing; fail if tests/ is not up to date"),
    watch: flag("Build again after every save"),
    strict: flag("Fail on warnings too"),
    force: flag("Replace files in tests/ that the build did not write"),
    retime: flag("Run the solutions again, to measure their time"),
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
    ["ojpack build -C contest/", "Build every problem of a contest"],
  ],
  empty: EMPTY.build,
  call: ({ check, strict, force, retime, solution: solutions, tests, all, report }, { api, options }) =>
    api.build({ ...options, check, strict, force, retime, solutions, tests, all, report }),
  show(look, { packages, ...result }) {
    if (!packages) return showBuild(look, result);
    const own = packages.map((one) => showBuild(look, { ...one, report: undefined }));
    return paragraphs([...own, result.report ? [`wrote ${showPath(result.report)}`] : []]);
  },
  closing({ paint }, { ok, diagnostics }, elapsedMs, { watch }) {
    const count = (severity: string): string[] => {
      const total = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
      return total > 0 ? [plural(total, severity)] : [];
    };
    const status = paint("bold", ok ? paint("green", "Build passed") : paint("red", "Build failed"));
    const findings = [...count("error"), ...count("warning")].join(", ");
    const seconds = `in ${(elapsedMs / 1000).toFixed(elapsedMs < 1000 ? 2 : 1)} s`;
    return `${status} ${seconds}${findings && `: ${findings}`}${watch ? paint("dim", ". Watching for changes.\n") : ""}`;
  },
  async repeat({ watch, directory }, { engine }, perform) {
    if (!watch) return perform();
    const { watchPackages } = await import("../../workflows/watch.ts");
    await watchPackages(directory, engine.cacheFolder, perform);
  },
});
