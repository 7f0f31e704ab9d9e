import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../model/diagnostic.ts";
import { isOurPage } from "../pages/seal.ts";
import { followLink, requireWritable, writeWhole } from "./out-folder.ts";
import type { Workshop } from "./workshop.ts";

export const REPORT = "report.html";
const PAGE_NAME = /^(report|(statement|editorial)(\.[\w-]+)?)\.(html|pdf)$/;

/** Refuses a place that cannot be written, or that holds anything but a page of ours. */
export function checkPageTarget(workshop: Workshop, location: string): void {
  if (lookAt(location) && !holdsOurPage(location)) {
    const message = "is not a page as ojpack left it, so it is kept; move it, or pass --out DIR";
    throw new Refusal("in-the-way", message, { file: location });
  }
  requireWritable(lookAt(location) ? followLink(location, linkRange(workshop)) : location, "bad-out-folder");
}

export function writePage(workshop: Workshop, location: string, sealed: Buffer): string {
  checkPageTarget(workshop, location);
  return writeWhole(location, sealed, linkRange(workshop));
}

/** The pages of ours in a folder, among the files that `isWanted` picks: absolute. */
export function ourPages(folder: string, isWanted: (location: string) => boolean): string[] {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names
    .filter((name) => PAGE_NAME.test(name))
    .map((name) => join(folder, name))
    .filter((location) => existsSync(location) && isWanted(location) && holdsOurPage(location));
}

function holdsOurPage(location: string): boolean {
  return existsSync(location) && statSync(location).isFile() && isOurPage(readFileSync(location));
}

/** A link that leads nowhere is there too. */
function lookAt(location: string): boolean {
  try {
    return lstatSync(location) !== undefined;
  } catch {
    return false;
  }
}

/** The links in a folder that the caller names are the caller's own; a package's may be anyone's. */
function linkRange({ options, problem }: Workshop): string {
  return options.out ? "/" : problem.root;
}
