import { copyFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Launch } from "../../sandbox/spec.ts";
import type { OpenPackage } from "../open-package.ts";

/** Compiles a C source of our own as a shared library. Gives its path, or why there is none. */
export async function compileLibrary(
  { services, compiler, problem }: OpenPackage,
  name: string,
  source: string,
): Promise<{ library: string } | { message: string }> {
  const folder = services.cache.scratch.folder();
  const program = { path: `${name}.c`, location: join(folder, `${name}.c`), flags: ["-shared", "-fPIC", "-Wl,-z,now"] };
  writeFileSync(program.location, source);
  const compiled = await compiler.compile(program, "tool", { ...problem, languages: {} });
  if (compiled.kind !== "ready") return compiled;
  const library = join(folder, `ojpack-${name}.so`);
  copyFileSync(compiled.executable.launch(0).argv[0] as string, library);
  return { library };
}

/** LD_PRELOAD cannot hold a path with a space, so the library is found by its name. */
export function preloading<Start extends Launch>(launch: Start, library: string): Start {
  const { env = {}, read } = launch;
  const LD_LIBRARY_PATH = [dirname(library), env.LD_LIBRARY_PATH ?? []].flat().join(":");
  const LD_PRELOAD = [basename(library), env.LD_PRELOAD ?? []].flat().join(":");
  return { ...launch, env: { ...env, LD_LIBRARY_PATH, LD_PRELOAD }, read: [...read, library] };
}
