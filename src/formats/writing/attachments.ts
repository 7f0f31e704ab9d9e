import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { ExportServices, OutputFile, PackedProblem } from "../../model/packed.ts";
import { UniqueNames } from "./naming.ts";

/** For a judge that keeps attachments in one folder, where the names in `taken` are already in use. */
export function flatAttachments(
  { attachments }: PackedProblem,
  services: ExportServices,
  taken: string[] = [],
): OutputFile[] {
  const names = new UniqueNames();
  for (const name of taken) names.claim(name);
  const firsts = new Map<string, string>();
  return attachments.flatMap((file) => {
    const { base, name, ext } = posix.parse(file.path);
    const { location } = file.content;
    const first = firsts.get(base);
    if (first && readFileSync(first).equals(readFileSync(location))) return [];
    firsts.set(base, first ?? location);
    const path = names.claim(name, ext);
    if (path !== base) {
      const message = `is exported as ${path}, since the judge keeps all attachments in one folder`;
      services.warn("export-layout", message, { file: `attachments/${file.path}` });
    }
    return [{ ...file, path }];
  });
}
