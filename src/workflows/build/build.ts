import { join } from "node:path";
import { type Diagnostic, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { BuildResult, Outcome, PackageBuild } from "../../model/documents.ts";
import type { BuildOptions } from "../../model/options.ts";
import type { Call, Engine } from "../engine.ts";
import { locate, within } from "../locate.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import { buildPackage } from "./build-package.ts";

type Built = Outcome & { build: BuildResult & { root: string } };

/** Builds a package, or all of a contest's side by side. */
export function build(engine: Engine, options: BuildOptions): Promise<Outcome & BuildResult> {
  const { root, contest } = locate(options.package);
  return engine.call(options, [root], async (call) => {
    if (!contest) {
      const { build, diagnostics } = await buildAt(call, root, options);
      return { ...build, diagnostics };
    }
    const all = await call.services.sandbox.each(contest.problems, async (name) => {
      const folder = join(root, name);
      return { name, ...(await buildAt(call, folder, options).catch((cause) => refused(folder, cause))) };
    });
    const packages = all.map(({ name, build }) => ({ name, ...build }));
    return {
      diagnostics: all.flatMap(({ name, diagnostics }) => diagnostics.map((one) => within(name, one))),
      incomplete: all.some(({ incomplete }) => incomplete),
      tests: packages.flatMap(({ name, tests }) =>
        tests.map((test) => ({
          ...test,
          name: join(name, test.name),
          input: join(name, test.input),
          answer: join(name, test.answer),
        })),
      ),
      solutions: packages.flatMap(({ name, solutions }) =>
        solutions.map((one) => ({ ...one, path: join(name, one.path) })),
      ),
      packages,
    };
  });
}

async function buildAt(call: Call, root: string, options: BuildOptions): Promise<Built> {
  const { value, diagnostics } = await withPackage(
    call,
    root,
    { ...options, sanitizeAll: options.sanitize },
    (opened) => buildAndReport(opened, options),
  );
  return { build: value ?? { root, tests: [], solutions: [] }, diagnostics };
}

async function buildAndReport(opened: OpenPackage, options: BuildOptions): Promise<StageResult<PackageBuild>> {
  const writeReport = options.report ? (await import("../report.ts")).prepareReport(opened, options) : undefined;
  const { value: built, diagnostics, data } = await buildPackage(opened, options);
  const { limits, solutions: judgements, bounds } = built;
  const report = writeReport?.(data?.tests ?? [], { command: "build", limits, judgements, bounds, diagnostics });
  const late: Diagnostic[] = report?.diagnostics ?? [];
  return { value: { ...built, report: report?.value }, diagnostics: [...diagnostics, ...late] };
}

/** What one package needs and the machine lacks does not stop the others. */
function refused(root: string, cause: unknown): Built {
  if (!(cause instanceof Refusal)) throw cause;
  return { build: { root, tests: [], solutions: [] }, diagnostics: [cause.diagnostic], incomplete: true };
}
