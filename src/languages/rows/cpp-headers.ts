import { rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import type { CompileJob } from "../language.ts";
import type { Header } from "../precompiled-headers.ts";

const STANDARD: Header = {
  name: "bits/stdc++.h",
  text: "#include <bits/stdc++.h>\n",
  standIn: "#include_next <bits/stdc++.h>\n",
  offer: (folder) => ["-I", folder],
};

/** The header worth precompiling that the program opens with, if any. */
export function openingHeader({ units, files, role, workspace }: CompileJob): Header | undefined {
  const opening = units.map((unit) => openingInclude(String(files.get(unit))));
  if (opening.includes(STANDARD.name)) return STANDARD;

  const name = "testlib.h";
  const [copy, ...others] = [...files].filter(([path]) => basename(path) === name);
  const asks = role === "tool" && opening.some((path) => path && basename(path) === name);
  if (!asks || !copy || others.length > 0) return undefined;
  const [path, text] = copy;
  const link = join(workspace.source, `${path}.gch`);
  const withdraw = (): void => rmSync(link, { recursive: true, force: true });
  const offer = (folder: string): string[] => {
    withdraw();
    symlinkSync(join(folder, `${name}.gch`), link);
    return [];
  };
  return { name, text, offer, withdraw };
}

/** The header that comes before any code, which is the only one that GCC can use precompiled. */
export function openingInclude(text: string): string | undefined {
  const code = text.slice(0, 16_384).replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*/g, " ");
  const first = code.split("\n").find((line) => !/^\s*(#\s*(define|undef|if|ifdef|ifndef|endif)\b|$)/.test(line));
  return /^\s*#\s*include\s*[<"]([^>"]+)/.exec(first ?? "")?.[1];
}
