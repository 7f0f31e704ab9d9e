// The quickest way known to compile a C++ program with -O2.
import { findCommand } from "../../src/languages/toolchains.ts";
import { type Bench, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { run } from "../process.ts";

const COMPILE = ["-std=gnu++20", "-O2", "-pipe"];
const LINK = ["-static-libstdc++", "-static-libgcc", "-s", "-fuse-ld=gold", "-fno-use-linker-plugin"];

let folder: Promise<string> | undefined;

/** A folder that holds `bits/stdc++.h`, precompiled. */
export function precompiledHeaders(bench: Bench): Promise<string> {
  folder ??= precompile(newFolder(bench, "floor/header"));
  return folder;
}

export function compileCommand(headers: string, source: string, program: string): string[] {
  return [String(findCommand("g++")), ...COMPILE, ...LINK, "-I", headers, source, "-o", program];
}

async function precompile(cwd: string): Promise<string> {
  writeFiles(cwd, { "all.h": "#include <bits/stdc++.h>\n", "bits/.keep": "" });
  await run(["g++", ...COMPILE, "-x", "c++-header", "all.h", "-o", "bits/stdc++.h.gch"], { cwd });
  return cwd;
}
