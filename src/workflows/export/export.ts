import { join } from "node:path";
import { FORMATS, type Writer } from "../../formats/table.ts";
import { DiagnosticList, type StageResult } from "../../model/diagnostic.ts";
import type { ExportResult, Outcome } from "../../model/documents.ts";
import type { ExportOptions } from "../../model/options.ts";
import type { PackedProblem } from "../../model/packed.ts";
import type { Problem } from "../../model/problem.ts";
import { buildPackage } from "../build/build-package.ts";
import type { Engine } from "../engine.ts";
import { callOnPackage, type OpenPackage } from "../open-package.ts";
import { OutFolder } from "../out-folder.ts";
import { deliver } from "./deliver.ts";
import { pack } from "./pack.ts";
import { withExportServices } from "./services.ts";

/** Builds a package and, if that passes, writes it in a judge's format. */
export async function exportPackage(engine: Engine, options: ExportOptions): Promise<Outcome & Partial<ExportResult>> {
  const { value, ...outcome } = await callOnPackage(engine, options, [], (opened) => buildAndWrite(opened, options));
  return { ...outcome, ...value };
}

async function buildAndWrite(opened: OpenPackage, options: ExportOptions): Promise<StageResult<ExportResult>> {
  const { problem } = opened;
  const { format, passFail, language, encoding } = options;
  const writer = FORMATS.find(({ id }) => id === format)?.writer as Writer;
  const found = new DiagnosticList();
  const build = await buildPackage(opened, { all: writer.sortsSolutions && hasLooseSolutions(problem) });
  const { limits, solutions: judgements } = found.take(build);
  const { data } = build;
  if (!data || found.hasErrors) return found.result(undefined);
  const written = await withExportServices(opened, language, async (services) => {
    const packed = await pack(opened, data, services, { limits, judgements, passFail, encoding, published: writer });
    const bundle = await writer.write(packed, services);
    const path = await deliver(bundle, join(new OutFolder(problem, options).path, format));
    const steps = [...describeOracle(problem, packed, writer), ...bundle.steps, ...describeFactors(problem, writer)];
    return { value: { path, steps }, diagnostics: [] };
  });
  return found.result(found.take(written));
}

function describeOracle({ oracle }: Problem, { solutions }: PackedProblem, { sortsSolutions }: Writer): string[] {
  const isLeftOut = sortsSolutions && oracle && !solutions.some(({ path }) => path === oracle.program.path);
  return isLeftOut ? [`${oracle.program.path} is left out, as it has a time limit of its own.`] : [];
}

function describeFactors({ languages }: Problem, { hasFactors }: Writer): string[] {
  return Object.entries(languages)
    .filter(([, { timeFactor, memoryFactor }]) => !hasFactors && (timeFactor || memoryFactor))
    .map(
      ([id, { timeFactor = 1, memoryFactor = 1 }]) =>
        `On the judge, give ${id} ${timeFactor} times the time and ${memoryFactor} times the memory.`,
    );
}

/** Whether some solution must run on every test before its ICPC folder can be chosen. */
function hasLooseSolutions({ solutions, scoring }: Problem): boolean {
  const isLoose = solutions.some(({ expectations }) =>
    expectations.every(({ scope, permitted }) => scope || permitted.length > 4),
  );
  return isLoose || scoring.kind !== "pass-fail";
}
