import { posix } from "node:path";
import type { OutputFile, PackedProgram } from "../../model/packed.ts";
import { inlineHeaders, isOneUnit } from "../writing/inline.ts";
import { UniqueNames } from "../writing/naming.ts";
import { programFiles, shellLine, under } from "../writing/scripts.ts";
import { stated } from "./write-settings.ts";

interface PlacedSettings {
  args?: string[] | string;
  convention?: string;
  points?: string;
  extra_credit?: boolean;
  first_pass_only?: boolean;
  free_answers?: boolean;
  /** A single file stays in a folder, under its own name. */
  keepsName?: boolean;
  expect?: unknown;
  score?: unknown;
}

/** Languages that cannot be told from the file ending. */
const LANGUAGES_TO_STATE = ["pypy", "python2"];
const ENDINGS: Record<string, string> = { c: ".c", cpp: ".cpp", python: ".py" };

/** Chooses each program's path in the new package, and collects its settings for `programs`. */
export class ProgramPlacer {
  readonly files: OutputFile[] = [];
  readonly #names = new UniqueNames();
  readonly #settings = new Map<string, Map<string, unknown>>();
  #testlib: Buffer | undefined;

  /** Gives its path, which is `stem` with an ending where the program is one file. */
  place(program: PackedProgram, stem: string, { args, convention, keepsName, ...rest }: PlacedSettings = {}): string {
    const { language, files, entry, flags } = program;
    const only = isOneUnit(program) ? this.#oneUnit(program) : files.size === 1 ? files.get(entry) : undefined;
    const isFile = only && language !== "scripts" && !keepsName;
    const path = this.#names.claim(stem, isFile ? (ENDINGS[language] ?? posix.extname(entry)) : "");
    this.files.push(...(isFile ? [{ path, content: only }] : under(path, programFiles(program))));
    const settings = {
      language: LANGUAGES_TO_STATE.includes(language) ? language : undefined,
      flags: shellLine(flags) || undefined,
      args: (Array.isArray(args) ? shellLine(args) : args) || undefined,
      convention: convention === "testlib" ? undefined : convention,
    };
    this.#settings.set(path, stated({ ...settings, ...rest }));
    return path;
  }

  /** One glob stands for a folder whose programs are all set alike. */
  settings(): Map<string, unknown> {
    const all = [...this.#settings];
    const text = (settings: Map<string, unknown>): string => JSON.stringify([...settings]);
    return new Map(
      all.flatMap(([path, settings]) => {
        const beside = all.filter(([other]) => other.startsWith(`${posix.dirname(path)}/`));
        const isShared = beside.length > 1 && beside.every(([, other]) => text(other) === text(settings));
        return settings.size > 0 ? [[isShared ? `${posix.dirname(path)}/*` : path, settings]] : [];
      }),
    );
  }

  /** testlib.h goes to the package's root. Other headers are copied into the sources that include them. */
  #oneUnit(program: PackedProgram): Buffer {
    const testlib = [...program.files].find(([path]) => posix.basename(path) === "testlib.h")?.[1];
    if (testlib && !this.#testlib) {
      this.#testlib = testlib;
      this.files.push({ path: "testlib.h", content: testlib });
    }
    return inlineHeaders(program, program.entry, testlib && this.#testlib?.equals(testlib) ? ["testlib.h"] : []);
  }
}
