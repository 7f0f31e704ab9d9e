import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Blobs } from "../../cache/blobs.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import type { Test } from "../../model/judgement.ts";
import type { ExportServices, PackedStatement } from "../../model/packed.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { withoutFileNotes } from "../../pages/statement/file-notes.ts";
import { renderStatement } from "../../pages/statement/render.ts";
import { readSamples } from "../public-samples.ts";

const ASSET = /\.(png|jpe?g|gif|webp|svg|pdf|eps|mps|\d+|tex|css)$/i;

/** `shown` has the limits and scores that the statements should state. Its author's notes are kept only with `keepsNotes`. */
export function packStatements(
  blobs: Blobs,
  warn: ExportServices["warn"],
  shown: Problem,
  samples: Test[],
  keepsNotes = false,
): PackedStatement[] {
  const texts = readSamples(samples);
  const folder = new PackageFolder(shown.root);
  const published = (path: string, location: string): string =>
    keepsNotes ? location : blobs.put(withoutFileNotes(path, readFileSync(location))).location;
  return shown.statements.flatMap((file): PackedStatement[] => {
    if (file.format !== "markdown") {
      const beside = file.format === "pdf" ? [] : assetsBeside(folder, shown, file);
      const assets = beside.map(({ path, location }) => ({ path, content: { location: published(path, location) } }));
      return [{ ...file, location: published(file.path, file.location), assets }];
    }
    const { markdown, body, html, pictures, diagnostics: faults } = renderStatement(shown, file, texts);
    // For a native package, the build has already reported these.
    const told = shown.policy.strict ? [] : faults;
    for (const { code, message, file, line } of told) warn(code, message, { file, line });
    const assets = pictures.map(({ name, location, bytes }) => ({
      path: name,
      content: { location: keepsNotes ? location : blobs.put(bytes).location },
    }));
    return [{ ...file, assets, rendered: { markdown, body, page: html } }];
  });
}

function assetsBeside(
  folder: PackageFolder,
  { statements }: Problem,
  file: StatementFile,
): { path: string; location: string }[] {
  const home = posix.dirname(file.path);
  const found = home === "." ? [] : folder.leniently(() => folder.files(home)).value;
  return found
    .filter(({ path }) => ASSET.test(path) && !statements.some((statement) => statement.path === path))
    .map(({ path, target }) => ({ path: posix.relative(home, path), location: target }));
}
