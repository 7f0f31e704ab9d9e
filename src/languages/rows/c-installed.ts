import { readdirSync } from "node:fs";
import { normalize } from "node:path";
import type { Product } from "../language.ts";
import { isInside, lookUp } from "../program-files.ts";
import type { Workspace } from "../workspace.ts";

/** They change only with the compiler, which is in every key. */
const COMPILERS_OWN = /\/(include\/([\w-]+\/)?c\+\+|lib\/gcc|lib\/clang)\//;

/** A header that appears in one may hide another, or answer `__has_include`. */
const HEADER_FOLDERS = ["/usr/local/include", "/usr/include"];

/** The system's headers and libraries that a compile read. It takes them from the `.d` files in the output folder. */
export function takeInstalledFiles(workspace: Workspace, cacheRoot: string): Pick<Product, "installed" | "loaded"> {
  const lists = readdirSync(workspace.output).filter((name) => name.endsWith(".d"));
  const words = lists.flatMap((name) => String(workspace.take(name)).split(/(?<!\\)[\s()]+/));
  const paths = [...new Set(words)].filter((word) => word.startsWith("/")).map((word) => word.replaceAll("\\ ", " "));
  const installed = paths
    .filter((path) => !COMPILERS_OWN.test(normalize(path)) && !isInside(path, cacheRoot) && lookUp(path))
    .sort();
  return { installed: [...HEADER_FOLDERS, ...installed], loaded: installed.filter((path) => /\.so\b/.test(path)) };
}
