import type { Cache } from "../cache/cache.ts";
import type { LanguageSettings } from "../model/problem.ts";
import type { Turn } from "../sandbox/spec.ts";
import type { Builds } from "./builds.ts";
import type { CompileSettings, Language } from "./language.ts";
import { isInside } from "./program-files.ts";
import { Rejection } from "./rejection.ts";
import { type Toolchain, Unavailable } from "./toolchains.ts";

/** The toolchain is there, but cannot build and run a trivial program. */
export class BrokenToolchain extends Unavailable {}

/** Tries toolchains on a trivial program, so that a fault of the machine never becomes a verdict. */
export class Trials {
  readonly #cache: Cache;
  readonly #builds: Builds;
  readonly #begun = new Map<string, Promise<void>>();

  constructor(cache: Cache, builds: Builds) {
    this.#cache = cache;
    this.#builds = builds;
  }

  /** Throws `BrokenToolchain` where it fails. A package's `-D` is left out, since it may rename `main` for a grader. */
  check(language: Language, toolchain: Toolchain, settings: LanguageSettings = {}, turn?: Turn): Promise<void> {
    const dialect = { standard: settings.standard, flags: (settings.flags ?? []).filter((flag) => !/^-D./.test(flag)) };
    const key = JSON.stringify([language.id, toolchain.id, dialect]);
    const trial = this.#begun.get(key) ?? this.#try(language, toolchain, dialect, turn);
    this.#begun.set(key, trial);
    return trial;
  }

  /**
   * Checking a source proves that an interpreter runs. But a compiler can succeed and still produce a program that does
   * not start. So a compiler that is not the system's own is tried once before its first use.
   */
  async checkBeforeFirstUse(language: Language, toolchain: Toolchain, turn?: Turn): Promise<void> {
    if (!language.standalone || isInside(toolchain.path, "/usr")) return;
    const passed = this.#cache.table<boolean>(["tried-toolchains"]);
    if (passed.get(toolchain.id)) return;
    await this.check(language, toolchain, {}, turn);
    passed.set(toolchain.id, true);
  }

  async #try(
    language: Language,
    toolchain: Toolchain,
    dialect: Pick<CompileSettings, "standard" | "flags">,
    turn?: Turn,
  ): Promise<void> {
    if (language.trivial === undefined) return;
    const entry = `trivial${language.endings[0]}`;
    const layout = { units: [entry], entry, isFolder: false, searched: [] };
    const order: CompileSettings = { ...layout, ...dialect, role: "solution", sanitize: false, foreign: false };
    const files = new Map([[entry, Buffer.from(language.trivial)]]);
    try {
      await this.#builds.tryOut({ language, toolchain, order, files, data: new Map() }, turn);
    } catch (cause) {
      if (!(cause instanceof Rejection)) throw cause;
      const given = [dialect.standard ?? [], dialect.flags].flat().join(" ");
      const where = given ? `with the package's settings (${given})` : "in the sandbox";
      const printed = cause.message.split("\n", 4).join("\n");
      throw new BrokenToolchain(`${toolchain.path} cannot build and run a trivial program ${where}:\n${printed}`);
    }
  }
}
