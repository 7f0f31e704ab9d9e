import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the libraries whose code is in the bundles. `inputs` are the paths of all bundled files. */
export function thirdPartyNotices(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(join(folder, file), "utf8").trim() : `By ${author?.name ?? author}.`;
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  const heading = "The bundles in this folder hold code from these libraries.\n";
  return [heading, ...[...new Set(notices)].sort()].join(`\n${"-".repeat(80)}\n`);
}
