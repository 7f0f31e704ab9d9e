import type { Compiled, Executable } from "../executable.ts";
import { finerOperators } from "./finer-operators.ts";
import type { Mutant, MutationKind } from "./mutant.ts";
import { mutate } from "./mutate.ts";
import runtime from "./schema-runtime.c?raw";

const MOST_COMPILES = 6;
const MOST_MUTANTS = 800;
/** These change a type, which a running program cannot do. */
const OF_TYPES: MutationKind[] = ["narrower type", "smaller array"];
/** Nearly always an error: iterators that are added, or strings that are subtracted. */
const ILL_TYPED = /\+[^+]*\bbegin\(\w*\)$|["]/;

/**
 * These declarations need no header and do not use `int`, which may be a macro. A header may come after them, but is
 * then not precompiled.
 */
const DECLARATIONS = `extern unsigned char ojpack_state[]; extern unsigned long ojpack_steps_left; unsigned ojpack_reach(unsigned);
#define OJPACK_IS(k) ((!--ojpack_steps_left || ojpack_state[k]) && ojpack_reach(k))
`;
const OPENING = /^(?:\s*(?:#\s*(?:include|pragma)\b.*|\/\/.*|\/\*[\s\S]*?\*\/))*\s*?(?:\n|^)/;

/**
 * One C or C++ program that holds many mutants. Time, memory and undefined behaviour differ from a mutant's own
 * program, so it may steer a search, but gives no verdict.
 */
export interface Schema {
  executable: Executable;
  /** A mutant's place here is its number. */
  mutants: Mutant[];
}

/** Leaves out the mutants on which the compiler reports errors. Undefined where that does not help. */
export async function compileSchema(
  source: string,
  language: string,
  compile: (text: string) => Promise<Compiled>,
): Promise<Schema | undefined> {
  const all = (await mutate(source, language, finerOperators)).filter(
    ({ form, kind, replacement }) =>
      form && !OF_TYPES.includes(kind) && !(kind === "arithmetic" && ILL_TYPED.test(replacement)),
  );
  let mutants = all.filter((_, place) => place % Math.ceil(all.length / MOST_MUTANTS) === 0);
  for (let attempt = 1; attempt <= MOST_COMPILES && mutants.length > 0; attempt++) {
    const { text, owners } = weave(source, mutants);
    const compiled = await compile(text);
    if (compiled.kind === "ready") return { executable: compiled.executable, mutants };
    const lines = Array.from(compiled.message.matchAll(/:(\d+):\d+:/g), ([, line]) => Number(line));
    // An error in the original code is blamed on the mutant's switch just before it.
    const blamed = lines.flatMap((line) => owners[line - 1] ?? owners[line - 2] ?? []);
    if (blamed.length === 0) break;
    // A message lists only the first errors, so later rounds leave out all mutants of a kind that keeps failing.
    const kinds = attempt > MOST_COMPILES / 2 ? blamed.map(({ kind }) => kind) : [];
    mutants = mutants.filter((mutant) => !blamed.includes(mutant) && !kinds.includes(mutant.kind));
  }
  return undefined;
}

/** Each mutant stands on lines of its own, so that the line of a compiler's error tells which is at fault. */
function weave(source: string, mutants: Mutant[]): { text: string; owners: (Mutant | undefined)[] } {
  // Outer changes open first, and a statement is outside an expression of the same extent.
  const ordered = [...mutants.entries()].sort(
    ([, a], [, b]) =>
      a.start - b.start || b.end - a.end || Number(b.form === "statement") - Number(a.form === "statement"),
  );
  const insertions: { at: number; text: string; mutant?: Mutant }[] = [
    { at: OPENING.exec(source)?.[0].length ?? 0, text: DECLARATIONS },
    ...mutants.flatMap(({ form, end }) => (form === "expression" ? { at: end, text: "))" } : [])),
    ...ordered.map(([number, mutant]) => ({ at: mutant.start, text: switchOf(mutant, number), mutant })),
  ].sort((a, b) => a.at - b.at);
  const owners: (Mutant | undefined)[] = [];
  let text = "";
  let copied = 0;
  const write = (piece: string, owner?: Mutant): void => {
    text += piece;
    for (const _ of piece.matchAll(/\n/g)) owners.push(owner);
  };
  for (const { at, text: inserted, mutant } of insertions) {
    write(source.slice(copied, at));
    write(inserted, mutant);
    copied = at;
  }
  write(`${source.slice(copied)}\n#define OJPACK_MUTANTS ${mutants.length}\n${runtime}`);
  return { text, owners };
}

function switchOf({ form, kind, replacement }: Mutant, number: number): string {
  if (form === "statement") return `\nif (OJPACK_IS(${number})) ${replacement} else\n`;
  // One side of `&&` may be a pointer or a stream, where the whole is a truth value.
  const toTruth = kind === "dropped condition" ? "!!" : "";
  return `(\nOJPACK_IS(${number}) ? ${toTruth}(${replacement}) : ${toTruth}(\n`;
}
