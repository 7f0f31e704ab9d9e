import { posix } from "node:path";
import { PackageFolder } from "../../formats/package-folder.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Test } from "../../model/judgement.ts";
import type { OutputFile, PackedStatement } from "../../model/packed.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { renderStatement } from "../../pages/statement/render.ts";
import { readSamples } from "../statement.ts";
import type { Workshop } from "../workshop.ts";

const ASSET = /\.(png|jpe?g|gif|webp|svg|pdf|eps|mps|\d+|tex|css)$/i;

/** `shown` has the limits and scores that the statements should state. */
export function packStatements({ diagnostics }: Workshop, shown: Problem, samples: Test[]): PackedStatement[] {
  const texts = readSamples(samples);
  const folder = new PackageFolder(shown.root);
  return shown.statements.flatMap((file): PackedStatement[] => {
    if (file.format !== "markdown")
      return [{ ...file, assets: file.format === "pdf" ? [] : assetsBeside(folder, shown, file) }];
    const { markdown, body, html, pictures, diagnostics: faults } = renderStatement(shown, file, texts);
    // The build has held a package of our own to these already.
    const told = shown.policy.strict ? [] : faults;
    diagnostics.push(...told.map(({ code, message, file, line }) => warning(code, message, { file, line })));
    const assets = pictures.map(({ name, location }) => ({ path: name, content: { location } }));
    return [{ ...file, assets, rendered: { markdown, body, page: html } }];
  });
}

function assetsBeside(folder: PackageFolder, { statements }: Problem, file: StatementFile): OutputFile[] {
  const home = posix.dirname(file.path);
  const found = home === "." ? [] : folder.leniently(() => folder.files(home)).value;
  return found
    .filter(({ path }) => ASSET.test(path) && !statements.some((statement) => statement.path === path))
    .map(({ path, target }) => ({ path: posix.relative(home, path), content: { location: target } }));
}
