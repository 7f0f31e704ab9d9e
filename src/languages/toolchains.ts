import { accessSync, constants, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Cache } from "../cache/cache.ts";
import { digestKey } from "../cache/digest.ts";
import { isInside, lookUp } from "./program-files.ts";

export interface Installation {
  /** The real program, not a version manager's shim. */
  path: string;
  version: string;
  /** What it must read beside the system's own folders. */
  read: string[];
  /** Files whose change makes it another toolchain. */
  parts?: string[];
  /** What else the language's row found out about it. */
  facts?: Record<string, string>;
}

export interface Toolchain extends Installation {
  id: string;
}

/** Runs the toolchain with these arguments, and gives all that it printed. */
export type AskToolchain = (...args: string[]) => Promise<string>;

export interface ToolchainRecipe {
  /** In order of preference. */
  commands: string[];
  /** How to get it. */
  hint: string;
  /** Anything else that distinguishes this toolchain from another with the same command. */
  variant?: unknown;
  inspect(path: string, ask: AskToolchain): Promise<Installation>;
}

/** A command that a package named, and the only way in which it may be run. */
export interface ForeignCommand {
  name: string;
  runConfined(argv: string[], read: string[]): Promise<string>;
}

/** The toolchain is missing or does not work. */
export class Unavailable extends Error {}

/** Finds toolchains, and remembers each for as long as the files and settings that chose it stay the same. */
export class Toolchains {
  readonly #cache: Cache;
  readonly #found = new Map<string, Promise<Toolchain>>();

  constructor(cache: Cache) {
    this.#cache = cache;
  }

  find(language: string, recipe: ToolchainRecipe, foreign?: ForeignCommand): Promise<Toolchain> {
    const key = JSON.stringify([language, recipe.commands, recipe.variant, foreign?.name]);
    const toolchain = this.#found.get(key) ?? this.#resolve(key, recipe, foreign);
    this.#found.set(key, toolchain);
    return toolchain;
  }

  async #resolve(name: string, recipe: ToolchainRecipe, foreign?: ForeignCommand): Promise<Toolchain> {
    const commands = foreign ? [foreign.name] : recipe.commands;
    const path = commands.map(findCommand).find(Boolean);
    if (!path) throw new Unavailable(`${commands.join(" or ")} was not found`);
    const known = this.#cache.table<Toolchain>(["toolchains"]);
    const key = digestKey([name, path, stamp(path), versionManagerState()]);
    const remembered = known.get(key);
    if (remembered && remembered.id === identify(remembered, recipe)) return remembered;
    const installation = foreign
      ? await inspectForeign(path, recipe, foreign)
      : await recipe.inspect(path, (...args) => askDirectly(path, args));
    const toolchain = { ...installation, id: identify(installation, recipe) };
    known.set(key, toolchain);
    return toolchain;
  }
}

/** Changes whenever the file does; "" where there is none. */
export function stamp(location: string): string {
  const stats = lookUp(location);
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
}

/** Relative entries of PATH are passed over: they would find a package's own files. */
export function findCommand(command: string): string | undefined {
  const folders = command.includes("/") ? [""] : (process.env.PATH ?? "").split(":");
  return folders.map((folder) => join(folder, command)).find((path) => isAbsolute(path) && isProgram(path));
}

/** The program and the code installed with it, but never the rest of its prefix, which may be the home folder. */
export function installedFiles(path: string): string[] {
  const real = realpathSync.native(path);
  const prefix = dirname(dirname(real));
  if (basename(dirname(real)) !== "bin" || isInside(homedir(), prefix)) return [real];
  // A compiler may keep its own C library and linker in a folder such as x86_64-conda-linux-gnu.
  const isCode = (name: string): boolean => /^(bin|lib|lib64|libexec|include|\w+(-\w+)?-linux-(gnu|musl))$/.test(name);
  return readdirSync(prefix)
    .filter(isCode)
    .sort()
    .map((name) => join(prefix, name));
}

/**
 * What a package's command may read. A command that is given as a path may read only its own file, unless it is in a
 * usual folder for toolchains.
 */
export function grantedFiles(command: string, path: string): string[] {
  const real = realpathSync.native(path);
  const managed = [".pyenv", ".rustup", ".sdkman", ".nvm", ".asdf", ".local/share/mise"].map((name) =>
    join(homedir(), name),
  );
  const isToolchain = !command.includes("/") || ["/usr", "/opt", ...managed].some((folder) => isInside(real, folder));
  return isToolchain ? installedFiles(real) : [real];
}

/** Without the folders that every program may read anyway, since each grant slows a run's start. */
export function outsideSystem(folders: string[]): string[] {
  return folders.filter((folder) => dirname(folder) !== "/usr");
}

export function firstLine(text: string): string {
  return text.trim().split("\n", 1)[0] ?? "";
}

function isProgram(path: string): boolean {
  try {
    // Most folders on PATH do not have the command. An exception for each would noticeably slow a short command.
    if (!lookUp(path)?.isFile()) return false;
    accessSync(path, constants.X_OK);
    // A compiler cache cannot work confined, and the compiler that it stands for comes later on PATH.
    return !/^(s?ccache|distcc)$/.test(basename(realpathSync.native(path)));
  } catch {
    return false;
  }
}

function identify({ path, version, parts = [], facts }: Installation, { variant }: ToolchainRecipe): string {
  return digestKey([path, version, facts, variant, [path, ...parts].map(stamp)]);
}

/** The folders that the command reports are ignored. Otherwise a package could use it to read any folder. */
async function inspectForeign(path: string, recipe: ToolchainRecipe, foreign: ForeignCommand): Promise<Installation> {
  const read = grantedFiles(foreign.name, path);
  const { version, facts, parts } = await recipe.inspect(path, (...args) => foreign.runConfined([path, ...args], read));
  return { path, version, facts, parts, read };
}

/** Asked from the root folder, so that no package's .python-version or rust-toolchain.toml affects the answer. */
export async function askDirectly(path: string, args: string[]): Promise<string> {
  const { execa } = await import("execa");
  const env = { PWD: "/", GOTOOLCHAIN: "local", RUSTUP_AUTO_INSTALL: "0" };
  const result = await execa(path, args, {
    cwd: "/",
    env,
    stdin: "ignore",
    reject: false,
    cleanup: false,
    timeout: 60_000,
  });
  if (result.failed)
    throw new Unavailable(`${path} does not work: ${firstLine(result.stderr || result.message || "")}`);
  return result.stdout || result.stderr;
}

/** All that decides which program a shim starts. */
function versionManagerState(): unknown {
  const { env } = process;
  const home = homedir();
  const variables = Object.entries(env).filter(([name]) =>
    /^(PATH$|GOROOT$|PYTHONUSERBASE$|(PYENV|RUSTUP|JENV|ASDF|MISE)_)/.test(name),
  );
  const files = [
    join(env.PYENV_ROOT ?? join(home, ".pyenv"), "version"),
    join(env.RUSTUP_HOME ?? join(home, ".rustup"), "settings.toml"),
    join(home, ".jenv/version"),
    join(home, ".tool-versions"),
    join(home, ".config/mise/config.toml"),
  ];
  return [home, variables.sort(), files.map(stamp)];
}
