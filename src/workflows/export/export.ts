import { join } from "node:path";
import { writeDomjudge } from "../../formats/domjudge/write.ts";
import { writeFps } from "../../formats/fps/write.ts";
import { writeHydro } from "../../formats/hydro/write.ts";
import { writeIcpc, writeKattis } from "../../formats/icpc/write.ts";
import { writeLuogu } from "../../formats/luogu/write.ts";
import { type Desk, Misfit, type PackedProblem, type Parcel } from "../../model/packed.ts";
import type { Problem } from "../../model/problem.ts";
import { buildPackage } from "../build/build-package.ts";
import { locatePackage } from "../locate.ts";
import { outFolder } from "../out-folder.ts";
import { type Outcome, type SessionOptions, withSession } from "../session.ts";
import { type Workshop, withWorkshop } from "../workshop.ts";
import { deliver } from "./deliver.ts";
import { ExportDesk } from "./desk.ts";
import { pack } from "./pack.ts";

const WRITERS = {
  icpc: writeIcpc,
  kattis: writeKattis,
  domjudge: writeDomjudge,
  hydro: writeHydro,
  fps: writeFps,
  luogu: writeLuogu,
} satisfies Record<string, (problem: PackedProblem, desk: Desk) => Promise<Parcel>>;

export type ExportFormat = keyof typeof WRITERS;

export interface ExportOptions {
  format: ExportFormat;
  passFail?: boolean;
  /** Of the statement, where the format has room for one. */
  language?: string;
}

export interface Exported {
  /** Absolute. Unset where nothing was written. */
  path?: string;
  steps: string[];
}

/** Builds a package and, if that passes, writes it in a judge's format. */
export function exportPackage(session: SessionOptions, options: ExportOptions): Promise<Outcome & Exported> {
  const root = locatePackage(session.directory);
  return withSession(session, [root], async (opened) => {
    const { result, diagnostics } = await withWorkshop(opened, root, (workshop) =>
      reportingMisfit(workshop, () => buildAndWrite(workshop, options)),
    );
    return { steps: [], ...result, diagnostics };
  });
}

/** What a format cannot carry is the package's fault, not the call's. */
export async function reportingMisfit<Result>(
  workshop: Workshop,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof Misfit)) throw cause;
    workshop.diagnostics.push(cause.diagnostic);
    return undefined;
  }
}

async function buildAndWrite(
  workshop: Workshop,
  { format, passFail, language }: ExportOptions,
): Promise<Exported | undefined> {
  const { problem } = workshop;
  const sortsSolutions = ["icpc", "kattis", "domjudge"].includes(format);
  const { built, data } = await buildPackage(workshop, { all: sortsSolutions && hasLooseSolutions(problem) });
  if (!data || workshop.failed) return undefined;
  const desk = new ExportDesk(workshop, language);
  const hasFactors = format === "hydro";
  const packed = await pack(workshop, data, {
    limits: built.limits,
    judgements: built.solutions,
    passFail,
    published: { hasFactors },
  });
  const factors = Object.entries(problem.languages)
    .filter(([, { timeFactor, memoryFactor }]) => !hasFactors && (timeFactor || memoryFactor))
    .map(
      ([id, { timeFactor = 1, memoryFactor = 1 }]) =>
        `On the judge, give ${id} ${timeFactor} times the time and ${memoryFactor} times the memory.`,
    );
  const oracle = problem.oracle?.program.path;
  const leavesOracle = sortsSolutions && oracle && !packed.solutions.some(({ path }) => path === oracle);
  const parcel = await WRITERS[format](packed, desk);
  const path = await deliver(parcel, join(outFolder(workshop), format));
  return {
    path,
    steps: [
      ...(leavesOracle ? [`${oracle} is left out, as it has a time limit of its own.`] : []),
      ...parcel.steps,
      ...factors,
    ],
  };
}

/** Which ICPC folder fits such a solution shows only once it has run on every test. */
function hasLooseSolutions({ solutions, scoring }: Problem): boolean {
  const isLoose = solutions.some(({ expectations }) =>
    expectations.every(({ scope, permitted }) => scope || permitted.length > 4),
  );
  return isLoose || scoring.kind !== "pass-fail";
}
