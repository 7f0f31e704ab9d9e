import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { languageOf } from "../../languages/catalog.ts";
import type { Compiled, Executable } from "../../languages/executable.ts";
import { applyMutant, type Mutant } from "../../languages/mutants/mutant.ts";
import { canMutate, mutate } from "../../languages/mutants/mutate.ts";
import { Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Program } from "../../model/problem.ts";
import type { OpenPackage } from "../open-package.ts";
import { type Solver, trustedPrograms } from "../search/trusted.ts";
import { isNative } from "./mutant-runner.ts";

/** Far more than any judge takes. */
const LARGEST_SOURCE_BYTES = 256 * 1024;

/** The solution that is mutated. */
export interface Original extends Solver {
  program: Program;
  text: string;
  mutants: Mutant[];
  /**
   * Undefined for a mutant that does not compile. Each is a program of its own, as `judge` would build it: in a program
   * that held many mutants, time, memory and undefined behaviour would differ.
   */
  compile(mutant: Mutant): Promise<Executable | undefined>;
  /** Compiles another text in its place. */
  compileText(text: string): Promise<Compiled>;
}

/** The reference or, where that cannot be mutated, an accepted solution. With neither, the reference has no mutants. */
export async function openOriginal(
  { problem, programs, compiler }: OpenPackage,
  trusted = trustedPrograms(problem),
): Promise<StageResult<Original>> {
  const mutable = trusted.find((one) => {
    const stats = statSync(one.location);
    return stats.isFile() && stats.size <= LARGEST_SOURCE_BYTES && canMutate(languageOf(one, problem.languages));
  });
  const program = mutable ?? trusted[0];
  if (!program) throw new Refusal("nothing-to-mutate", "an audit needs a reference or an accepted solution");
  const { value: executable, diagnostics } = await programs.require(program, "solution");
  if (!executable) return { diagnostics };
  const bytes = mutable ? readFileSync(program.location) : Buffer.alloc(0);
  // Latin-1 carries every byte through unchanged, whatever the encoding.
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const compileText = (text: string): Promise<Compiled> =>
    compiler.compile({ ...program, contents: Buffer.from(text, encoding) }, "solution", problem);
  const solver = { path: program.path, program, executable, compileText };
  if (!mutable) {
    const wanted = "one file of C, C++, TypeScript, JavaScript or Python, of at most 256 kB";
    const unmutated = warning("nothing-to-mutate", `no mutant was tried, since no right solution is ${wanted}`);
    return {
      value: { ...solver, text: "", mutants: [], compile: async () => undefined },
      diagnostics: [...diagnostics, unmutated],
    };
  }
  const source = bytes
    .toString(encoding)
    .replace(/^\ufeff/, "")
    .replaceAll("\r\n", "\n");
  const value: Original = {
    ...solver,
    text: source,
    mutants: await mutate(source, executable.language),
    async compile(mutant) {
      const compiled = await compileText(applyMutant(source, mutant));
      if (compiled.kind === "unavailable")
        throw new Refusal("missing-toolchain", compiled.message, { file: program.path });
      return compiled.kind === "ready" ? compiled.executable : undefined;
    },
  };
  return { value, diagnostics };
}

/** The solution that steers the search. One in C or C++ is far quicker to run, and shows more of what it does. */
export async function openSteering(opened: OpenPackage, original: Original): Promise<Original> {
  const { problem } = opened;
  const native = trustedPrograms(problem).filter((one) =>
    ["c", "cpp"].includes(languageOf(one, problem.languages) ?? ""),
  );
  if (isNative(original.executable) || native.length === 0) return original;
  const { value } = await openOriginal(opened, native);
  return value?.mutants.length ? value : original;
}
