import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../model/diagnostic.ts";
import type { CallOptions } from "../model/options.ts";
import type { Policy } from "../model/problem.ts";
import { isOurPage } from "../pages/seal.ts";
import { locate } from "./locate.ts";
import { followLink, requireWritable, writeWhole } from "./write-file.ts";

export const REPORT = "report.html";
const PAGE_NAME = /^(report|(statement|editorial|booklet|booklet-editorial)(\.[\w-]+)?)\.(html|pdf)$/;

type PageOwner = { root: string; policy: Pick<Policy, "writable"> };

/** A folder in which only ojpack's own pages are replaced. */
export class PageFolder {
  readonly path: string;
  readonly #linksWithin: string;
  readonly #advice: string;
  /** Trying a folder makes a file in it, which is slow for a class of 1,000. */
  readonly #triedFolders = new Set<string>();

  /** A link is followed only to a file in the folder `linksWithin`. `advice` says how to choose another folder. */
  constructor(path: string, linksWithin: string, advice: string) {
    this.path = path;
    this.#linksWithin = linksWithin;
    this.#advice = advice;
  }

  /** Refuses a place that cannot be written, or that holds anything but a page of ours. */
  checkPage(name: string): void {
    const location = join(this.path, name);
    if (isPresent(location) && !holdsOurPage(location)) {
      const message = `is not a page as ojpack left it, so it is kept; move it, or ${this.#advice}`;
      throw new Refusal("in-the-way", message, { file: location });
    }
    if (isPresent(location)) requireWritable(followLink(location, this.#linksWithin), "bad-out-folder");
    else if (!this.#triedFolders.has(dirname(location))) {
      requireWritable(location, "bad-out-folder");
      this.#triedFolders.add(dirname(location));
    }
  }

  writePage(name: string, sealed: Buffer): string {
    this.checkPage(name);
    return writeWhole(join(this.path, name), sealed, this.#linksWithin);
  }
}

/** Where pages and exports go: the package's out/, or the folder that the caller names. */
export class OutFolder extends PageFolder {
  /** Any other folder may hold other packages' pages too. */
  readonly isInPackage: boolean;

  constructor(owner: PageOwner, options: CallOptions) {
    // The caller made the links in a folder that the caller names. A downloaded package's links could lead anywhere.
    super(choosePath(owner, options), options.out ? "/" : owner.root, "pass --out DIR");
    this.isInPackage = owner.policy.writable && !options.out;
  }
}

/** Where the pages of a whole contest go. */
export function contestFolder({ root }: { root: string }, options: CallOptions): OutFolder {
  return new OutFolder({ root, policy: { writable: statSync(root).isDirectory() } }, options);
}

function choosePath({ root, policy }: PageOwner, options: CallOptions): string {
  // A contest's packages must not write over each other in one folder.
  const own = locate(options.package).root === root ? "" : basename(root);
  if (options.out) return resolve(options.out, own);
  if (!policy.writable && `${process.cwd()}/`.startsWith(`${root}/`)) return mkdtempSync(join(tmpdir(), "ojpack-"));
  const file = policy.writable ? join(root, "out") : resolve("out", own);
  if (lstatSync(file, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Refusal("bad-out-folder", "is a file or a link, not a folder; move it, or pass --out DIR", { file });
  }
  return file;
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

/** A broken link counts as present. */
function isPresent(location: string): boolean {
  try {
    return lstatSync(location) !== undefined;
  } catch {
    return false;
  }
}
