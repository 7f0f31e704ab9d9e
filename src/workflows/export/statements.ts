import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Blobs } from "../../cache/blobs.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import type { Test } from "../../model/judgement.ts";
import type { ExportServices, PackedStatement } from "../../model/packed.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { withoutFileNotes } from "../../pages/statement/file-notes.ts";
import { renderStatement } from "../../pages/statement/render.ts";
import { pageSources } from "../../pages/statement/sources.ts";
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
  const copy = (file: StatementFile): PackedStatement => {
    const beside = file.format === "pdf" ? [] : assetsBeside(folder, shown, file);
    const assets = beside.map(({ path, location }) => ({ path, content: { location: published(path, location) } }));
    return { ...file, location: published(file.path, file.location), assets };
  };
  const render = (file: StatementFile): PackedStatement[] => {
    const { markdown, source, body, html, pictures, diagnostics: faults } = renderStatement(shown, file, texts);
    const isConverted = file.format === "tex";
    // Whether to report the faults. For a native package's Markdown, the build has already reported them.
    const isTold = isConverted ? markdown.trim() === "" : !shown.policy.strict;
    for (const { code, message, file, line } of isTold ? faults : []) warn(code, message, { file, line });
    if (isConverted && isTold) return [];
    const assets = pictures.map(({ name, location, bytes }) => ({
      path: name,
      content: { location: keepsNotes ? location : blobs.put(bytes).location },
    }));
    const rendered = { markdown: keepsNotes ? source : markdown, body, page: html };
    const location = isConverted ? blobs.put(rendered.markdown).location : file.location;
    return [{ ...file, format: "markdown", location, assets, rendered, losses: isConverted ? faults : undefined }];
  };
  return [
    ...pageSources(shown).flatMap(render),
    ...shown.statements.filter(({ format }) => format !== "markdown").map(copy),
  ];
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
