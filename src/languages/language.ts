import type { Cache } from "../cache/cache.ts";
import type { Launch } from "../sandbox/spec.ts";
import type { PrecompiledHeaders } from "./precompiled-headers.ts";
import type { Toolchain, ToolchainRecipe } from "./toolchains.ts";
import type { Workspace } from "./workspace.ts";

export type Role = "submission" | "solution" | "tool";

/** One row of the language table. */
export interface Language {
  id: string;
  name: string;
  /** With the dot. An ending in lower case matches any letter case; one with a capital matches only itself. */
  endings: string[];
  /** Endings of files that hold its source text without being programs. */
  headerEndings?: string[];
  toolchain: ToolchainRecipe;
  /** A program that any working toolchain builds and runs. */
  trivial?: string;
  /** Files, and folders/, that a source may pull in. Listing too many is harmless; a file that is not listed cannot be read. */
  references?(text: string): string[];
  /** References are also looked for in every source folder, as on an include path. */
  searchesPackage?: boolean;
  /** Its compiler needs no UTF-8. */
  takesAnyBytes?: boolean;
  /** Whether this text, which is not UTF-8, declares its encoding to the compiler. */
  declaresEncoding?(text: string): boolean;
  /** Files of our own that a program's text asks for: where each lies, by its path in the workspace. */
  library?(text: string): Record<string, string>;
  /** Fills the workspace's `output` folder, or throws a `Rejection`. */
  build(job: CompileJob): Promise<Product>;
  /** Builds a grader alone, once for all solutions. `build` is then given the result. */
  buildGrader?(job: CompileJob): Promise<Product>;
  /**
   * How a grader's text is kept from a submission. "apart": the submission's build never gets that text. "together":
   * both are compiled together, and no message shows that text.
   */
  hidesGrader?: "apart" | "together";
  launch(built: BuiltProgram, memoryKiB: number): Launch;
  /** What it builds runs without the toolchain. */
  standalone?: boolean;
  supportsSanitizers?: boolean;
  /** Its `launch` obeys `savesMemory`. */
  canSaveMemory?: boolean;
  /** It has several interpreters, so the output says which one ran. */
  namesRuntime?: boolean;
  /** What its runtime prints when it runs out of memory. */
  outOfMemory?: RegExp;
}

/** All that a build depends on. Paths are relative to the workspace's `source` folder. */
export interface CompileSettings {
  role: Role;
  /** The files to compile together. */
  units: string[];
  /** The file that starts the program, in a language that needs one named. */
  entry: string;
  /** The Java class to start, where the package names it. */
  mainClass?: string;
  /** The program is a folder, or is joined by the package's included files. */
  isFolder: boolean;
  /** Folders in which referenced files were found. */
  searched: string[];
  standard?: string;
  flags: string[];
  sanitize: boolean;
  /** The program was written for another judge, and may rely on that judge's dialect and limits. */
  foreign: boolean;
  /** Those of `units` that are a grader's. Neither a message nor the output may hold their text. */
  secretUnits?: string[];
}

export interface CompileJob extends CompileSettings {
  files: ReadonlyMap<string, Buffer>;
  toolchain: Toolchain;
  workspace: Workspace;
  cache: Cache;
  headers: PrecompiledHeaders;
  /** What `buildGrader` made. Only a step that runs none of the solution's text may read its folder. */
  grader?: { folder: string; product: Product };
}

export interface Product {
  /** What to start: a file of the output folder, or Java's main class. */
  entry: string;
  /** Used in place of the hash of the output, when the output also holds comments or line numbers. */
  fingerprint?: string;
  /** Set where `entry` is a self-contained script. */
  bundle?: "script" | "module";
  /** Installed files and folders that went into it. When one changes, it is built again. */
  installed?: string[];
  /** The installed files that the program loads as it runs. */
  loaded?: string[];
  /** Something that the program uses and this interpreter does not have. */
  lacks?: string;
  /** The size of its global and static variables. */
  staticKiB?: number;
}

export interface BuiltProgram {
  folder: string;
  entry: string;
  toolchain: Toolchain;
  flags: string[];
  sanitize: boolean;
  /** The runtime is to take as little memory as it can, though that costs time. */
  savesMemory?: boolean;
}

/** Every first group of a global pattern. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
}

/** Quoted strings that look like relative file names. */
export function quotedFileNames(text: string): string[] {
  return captures(text, /["']([^"'\\\s]{1,200}\.\w{1,8})(?=\\?["'])/g);
}
