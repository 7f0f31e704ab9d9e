import { basename, join } from "node:path";
import { mapBounded } from "../../judge/in-order.ts";
import { type Diagnostic, Refusal } from "../../model/diagnostic.ts";
import { locatePackages } from "../locate.ts";
import { type Outcome, type Session, type SessionOptions, withSession } from "../session.ts";
import { withWorkshop } from "../workshop.ts";
import { type BuildOptions, type Built, buildPackage } from "./build-package.ts";

export interface PackageBuild extends Outcome, Partial<Built> {
  root: string;
  report?: string;
}

export interface BuildOutcome extends Outcome {
  packages: PackageBuild[];
  isCollection: boolean;
}

/** Builds a package, or every package in a folder on one queue. */
export function build(session: SessionOptions, options: BuildOptions & { report?: boolean }): Promise<BuildOutcome> {
  const { folder, packages: roots, isCollection } = locatePackages(session.directory);
  return withSession({ ...session, sanitizeJury: session.sanitize }, [folder], async (opened) => {
    const buildOne = (root: string): Promise<PackageBuild> => buildAt(opened, root, options);
    if (!isCollection) {
      const only = await buildOne(folder);
      return { packages: [only], isCollection, diagnostics: [...only.diagnostics] };
    }
    const packages = await mapBounded(roots, 2 * session.jobs, (root) =>
      buildOne(root).catch((cause) => refused(root, cause)),
    );
    const diagnostics = packages.flatMap(({ root, diagnostics }) =>
      diagnostics.map((one) => within(basename(root), one)),
    );
    return { packages, isCollection, diagnostics, incomplete: packages.some((one) => one.incomplete) };
  });
}

async function buildAt(
  session: Session,
  root: string,
  options: BuildOptions & { report?: boolean },
): Promise<PackageBuild> {
  const { result, diagnostics } = await withWorkshop(session, root, async (workshop) => {
    if (options.report) (await import("../report.ts")).checkReportTarget(workshop);
    const { built, data } = await buildPackage(workshop, options);
    if (!options.report) return built;
    const { writeReport } = await import("../report.ts");
    const content = {
      command: "build",
      limits: built.limits,
      judgements: built.solutions,
      bounds: built.bounds,
    } as const;
    return { ...built, report: writeReport(workshop, data?.tests ?? [], content) };
  });
  return { root, ...result, diagnostics };
}

/** What one package needs and the machine lacks does not stop the others. */
function refused(root: string, cause: unknown): PackageBuild {
  if (!(cause instanceof Refusal)) throw cause;
  return { root, diagnostics: [cause.diagnostic], incomplete: true };
}

/** A diagnostic of one package, as seen from the folder above it. */
export function within(name: string, diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, package: name, file: join(name, diagnostic.file ?? "") };
}
