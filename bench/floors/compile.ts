// The quickest way known to compile a C++ program with -O2.
import { standardHeader } from "../../src/languages/rows/cpp-headers.ts";
import { findCommand } from "../../src/languages/toolchains.ts";
import { type Bench, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { run } from "../process.ts";

const COMPILE = ["-std=gnu++20", "-O2", "-pipe", "-w"];
const LINK = ["-static-libstdc++", "-static-libgcc", "-s", "-fuse-ld=gold", "-fno-use-linker-plugin"];

let folder: Promise<string> | undefined;

/** A folder that holds `bits/stdc++.h`, precompiled. */
export function precompiledHeaders(bench: Bench): Promise<string> {
  folder ??= precompile(bench);
  return folder;
}

export function compileCommand(headers: string, source: string, program: string): string[] {
  return [String(findCommand("g++")), ...COMPILE, ...LINK, "-I", headers, source, "-o", program];
}

/** Makes such a folder anew. */
export async function precompile(bench: Bench): Promise<string> {
  const cwd = newFolder(bench, "floor/header");
  writeFiles(cwd, { "all.h": String(standardHeader("bits/stdc++.h", []).text), "bits/.keep": "" });
  const env = { GLIBC_TUNABLES: "glibc.malloc.hugetlb=1" };
  await run(["g++", ...COMPILE, "-x", "c++-header", "all.h", "-o", "bits/stdc++.h.gch"], { cwd, env });
  return cwd;
}
