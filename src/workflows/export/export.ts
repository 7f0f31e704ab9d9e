import { join } from "node:path";
import type { ExportResult, Outcome } from "../../model/documents.ts";
import type { ExportOptions } from "../../model/options.ts";
import { Unsupported } from "../../model/packed.ts";
import type { Call, Engine } from "../engine.ts";
import { locate } from "../locate.ts";
import { withContest } from "../open-contest.ts";
import { withPackage } from "../open-package.ts";
import { OutFolder } from "../out-folder.ts";
import { buildBundle } from "./bundle.ts";
import { deliver } from "./deliver.ts";
import { exportContest } from "./export-contest.ts";

type Exported = Outcome & Partial<ExportResult>;

/** Builds a package or a contest and, if that passes, writes it in a judge's format. */
export function exportPackage(engine: Engine, options: ExportOptions): Promise<Exported> {
  const { root, isContest } = locate(options.package);
  return engine.call(options, [root], (call) => {
    const exporting = isContest
      ? withContest(call, root, (contest) => exportContest(call, contest, options))
      : exportProblem(call, root, options);
    return exporting.catch((cause): Exported => {
      // Whether a zip is too large is known only after it is written.
      if (cause instanceof Unsupported) return { diagnostics: [cause.diagnostic] };
      throw cause;
    });
  });
}

async function exportProblem(call: Call, root: string, options: ExportOptions): Promise<Exported> {
  const { value, diagnostics } = await withPackage(call, root, options, async (opened) => {
    const { value: bundle, diagnostics } = await buildBundle(opened, options);
    if (!bundle) return { diagnostics };
    const folder = join(new OutFolder(opened.problem, options).path, options.format);
    await deliver([bundle], folder);
    return { value: { path: join(folder, bundle.name), steps: bundle.steps }, diagnostics };
  });
  return { ...value, diagnostics };
}
