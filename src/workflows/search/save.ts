import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { addPlanEntries, type NewEntry } from "../../formats/native/edit-plan.ts";
import { testName } from "../../formats/native/identity.ts";
import { type Diagnostic, error, hasErrors, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { Problem } from "../../model/problem.ts";
import { prepareJudging } from "../judging/setup.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import { describeLateFailure, requireWritable, writeWhole } from "../write-file.ts";
import { type Candidate, distinct, isWidest, type KnownInputs } from "./candidate.ts";

const PLAN = "problem.yaml";
/** Not generators/manual/ itself, where a plan's `*.in` would take the file a second time. */
const FOLDERS = ["generators", "generators/manual", "generators/manual/found"];
const LONGEST_INLINE = 200;

export interface Addition extends Pick<Candidate, "input" | "context" | "call"> {
  /** The start of the test's name. */
  stem: string;
  description: string;
}

/** Call this before the search, so that no time is wasted if the plan cannot be written. */
export function requireWritablePlan({ policy, root }: Problem, option: string): void {
  if (!policy.writable) {
    throw new Refusal(
      "foreign-package",
      `${option} cannot change a package in another format; "ojpack import" it first`,
    );
  }
  requireWritable(realpathSync(join(root, PLAN)), "not-written");
}

export function wasSaveRefused(diagnostics: Diagnostic[]): boolean {
  return diagnostics.some(({ code }) =>
    ["uneditable-plan", "file-in-the-way", "in-the-way", "not-written"].includes(code),
  );
}

/** The new tests' names. */
type AddedTests = Required<StageResult<string[]>>;

/**
 * Adds inputs that are not tests yet to the plan, and brings tests/ up to date. If that fails, the package stays as it
 * was and the diagnostics say why. It does not throw then, since the search's result must still be shown.
 */
export async function addTests(
  opened: OpenPackage,
  knownInputs: KnownInputs,
  additions: Addition[],
): Promise<AddedTests> {
  try {
    return await addOrUndo(opened, knownInputs, additions);
  } catch (cause) {
    return { value: [], diagnostics: [describeLateFailure(cause, (cause as NodeJS.ErrnoException).path ?? PLAN)] };
  }
}

async function addOrUndo(
  opened: OpenPackage,
  { stored, contexts }: KnownInputs,
  additions: Addition[],
): Promise<AddedTests> {
  const { root } = opened.problem;
  const known = new Set(stored.map(({ input }) => input.hash));
  const tests = distinct(additions, ({ input }) => input.hash)
    .filter(({ input }) => !known.has(input.hash))
    .map((addition) => {
      const { group } = addition.context;
      return {
        ...toEntry(addition),
        group: group === "sample" ? (contexts.find((one) => isWidest(one, contexts))?.group ?? group) : group,
      };
    });
  if (tests.length === 0) return { value: [], diagnostics: [] };

  const plan = join(root, PLAN);
  const before = readFileSync(plan);
  if (!isUtf8(before))
    throw new Refusal("uneditable-plan", "tests cannot be added, since it is not UTF-8", { file: PLAN });
  const after = tests.reduce((text, { group, entry }) => addPlanEntries(text, group, [entry]), String(before));
  const files = tests.flatMap(({ entry, bytes }) =>
    entry.files ? { location: placeFor(root, entry.files, bytes), bytes } : [],
  );
  const fresh = files.filter(({ location }) => !existsSync(location));
  let isKept = false;
  try {
    for (const { location, bytes } of fresh) writeWhole(location, bytes);
    writeWhole(plan, after, root);
    const { diagnostics } = await withPackage(opened, root, { timeLimitMs: opened.limits.timeMs }, (reopened) =>
      prepareJudging(reopened, { update: true }),
    );
    isKept = !hasErrors(diagnostics);
    if (isKept) {
      const faults = diagnostics.filter(({ code }) => code === "tests-differ");
      return { value: tests.map(({ group, entry }) => testName(group, entry.name)), diagnostics: faults };
    }
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return {
      value: [],
      diagnostics: errors.map(({ code, message }) => error(code, `no test was added, because with it ${message}`)),
    };
  } finally {
    if (!isKept && !readFileSync(plan).equals(before)) writeWhole(plan, before, root);
    if (!isKept) for (const { location } of fresh) rmSync(location, { force: true });
  }
}

function toEntry({ input, stem, description, call }: Addition): { entry: NewEntry & { name: string }; bytes: Buffer } {
  const name = `${stem}-${input.hash.slice(0, 6)}`;
  const bytes = readFileSync(input.location);
  const isInline = bytes.length <= LONGEST_INLINE && isUtf8(bytes);
  const long = call
    ? { generate: call.command.map(quoteIfNeeded).join(" "), seed: String(call.seed) }
    : { files: `${FOLDERS.at(-1)}/${name}.in` };
  const data = isInline ? { input: String(bytes) } : long;
  return { entry: { name, description, ...data }, bytes };
}

/** No shell sees a plan's command, so only what would split or unquote a word needs quotes. */
function quoteIfNeeded(word: string): string {
  return /^[\w./=+%:[\]-]+$/.test(word) ? word : quote(word);
}

/** Refuses to write through a link, which could lead out of the package, or over another file. */
function placeFor(root: string, path: string, bytes: Buffer): string {
  const location = join(root, path);
  const blocked =
    FOLDERS.find((folder) => lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory() === false) ??
    (existsSync(location) && !readFileSync(location).equals(bytes) ? path : undefined);
  if (blocked) throw new Refusal("file-in-the-way", "is in the way of a new test's input; move it", { file: blocked });
  return location;
}
