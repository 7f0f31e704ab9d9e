import { readdirSync } from "node:fs";
import { isAbsolute, normalize } from "node:path";
import type { Product } from "../language.ts";
import { isInside } from "../program-files.ts";
import type { Workspace } from "../workspace.ts";

/** The compiler's own files. They change only with the compiler, which is part of every cache key. */
const COMPILERS_OWN = /\/(include\/([\w-]+\/)?c\+\+|lib\/gcc|lib\/clang)\//;

/** A new header in one of these folders may hide another header, or change the result of `__has_include`. */
const HEADER_FOLDERS = ["/usr/local/include", "/usr/include"];

/** The file in the output folder where the linker lists its inputs. The compiler's lists end in `.d`. */
export const LINKED = "linked";

/** The system's headers and libraries that a compile read. */
export function takeInstalledFiles(workspace: Workspace, cacheRoot: string): Pick<Product, "installed" | "loaded"> {
  const rules = readdirSync(workspace.output).filter((name) => name.endsWith(".d"));
  const headers = rules.flatMap((name) => String(workspace.take(name)).split(/(?<!\\) |\n/));
  // An archive is followed by its member, in brackets.
  const libraries = String(workspace.take(LINKED))
    .replace(/\([^(]*\)$/gm, "")
    .split("\n");
  const installed = [...new Set([...headers.map((path) => path.replaceAll("\\ ", " ")), ...libraries])]
    .filter((path) => isAbsolute(path) && !COMPILERS_OWN.test(normalize(path)) && !isInside(path, cacheRoot))
    .sort();
  return { installed: [...HEADER_FOLDERS, ...installed], loaded: installed.filter((path) => /\.so\b/.test(path)) };
}
