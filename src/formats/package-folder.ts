import { isUtf8 } from "node:buffer";
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, posix } from "node:path";
import { type Diagnostic, error, hasErrors, type Origin, warning } from "../model/diagnostic.ts";
import { isClutter } from "../model/file-kinds.ts";
import type { CallOptions } from "../model/options.ts";
import type { Problem, Reading } from "../model/problem.ts";
import { MAX_CONFIG_BYTES, MAX_FOLDER_DEPTH, MAX_LISTED_FILES, MAX_TESTS } from "./limits.ts";
import { leadsOut, normalPath } from "./paths.ts";
import { isSharedSource } from "./shared-sources.ts";
import { didYouMean } from "./spelling.ts";

/** Caches a JSON-safe result under a key that holds all it depends on. */
export type Memo = <T>(key: unknown[], compute: () => Promise<T>) => Promise<T>;

/** What a reader is given besides the package. A limit here stands for one that the package lacks. */
export interface ReadOptions extends Pick<CallOptions, "timeLimitMs" | "memoryLimitKiB" | "startProcesses"> {
  memo?: Memo;
  /** Gives empty folders that last as long as the call. */
  scratch?: { folder(): string };
}

/** A file or folder that is known to lie inside the package, or to be a source that it shares with its contest. */
export interface Entry {
  name: string;
  /** Relative to the package, as its author names it. */
  path: string;
  /** Absolute. Where the entry is a link, its target. */
  target: string;
  isFolder: boolean;
}

/** Whether a link with this name is an error if it is broken or leaves the package. If not, it is skipped. */
export type MustResolve = (name: string) => boolean;

/** A reader's only way to the disk: it lets no path or link lead out of the package, and collects the diagnostics. */
export class PackageFolder {
  readonly root: string;
  readonly options: ReadOptions;
  readonly memo: Memo;
  readonly diagnostics: Diagnostic[] = [];
  /** The files outside the package that its contest shares, or that were reached through `shareSources`. */
  readonly sharedSources = new Set<string>();
  #sharing: string[] = [];
  readonly #reported = new Set<string>();
  readonly #listings = new Map<string, Map<string, Dirent>>();
  #walked = 0;
  #forgiven?: { faults: Diagnostic[]; code?: string };

  constructor(root: string, options: ReadOptions = {}) {
    this.root = realpathSync.native(root);
    this.options = options;
    this.memo = options.memo ?? ((_key, compute) => compute());
  }

  error(code: string, message: string, where?: Origin): undefined {
    this.report(error(code, message, where));
  }

  warn(code: string, message: string, where?: Origin): undefined {
    this.report(warning(code, message, where));
  }

  /** Lets links under these top-level folders lead to source files elsewhere in the package's contest. */
  shareSources(folders: string[]): void {
    this.#sharing = folders;
  }

  /** Runs `read`, and turns its errors (or those with `code`) into warnings. `whole` is true if there were none. */
  leniently<T>(read: () => T, code?: string): { value: T; whole: boolean } {
    const outer = this.#forgiven;
    const faults: Diagnostic[] = [];
    this.#forgiven = { faults, code };
    const value = read();
    this.#forgiven = outer;
    for (const fault of faults) this.report({ ...fault, severity: "warning" });
    return { value, whole: faults.length === 0 };
  }

  report(diagnostic: Diagnostic): void {
    // A size limit is never forgiven: once it is passed, later listings are incomplete too.
    const isForgivable =
      diagnostic.code !== "too-large" && (this.#forgiven?.code ?? diagnostic.code) === diagnostic.code;
    if (this.#forgiven && diagnostic.severity === "error" && isForgivable) {
      this.#forgiven.faults.push(diagnostic);
      return;
    }
    const key = JSON.stringify(diagnostic);
    if (!this.#reported.has(key)) this.diagnostics.push(diagnostic);
    this.#reported.add(key);
  }

  /** Any error leaves `problem` unset: judging by a misread package would give wrong verdicts. */
  conclude(problem: Problem | undefined): Reading {
    const { diagnostics } = this;
    if (!problem || problem.plan.length <= MAX_TESTS)
      return hasErrors(diagnostics) ? { diagnostics } : { problem, diagnostics };
    return { diagnostics: [error("too-large", `the package has more than ${MAX_TESTS} tests`)] };
  }

  /** Absolute, under the author's own name: a link's ending may differ from its target's. */
  locate(entry: Entry): string {
    return join(this.root, entry.path);
  }

  /** Undefined where nothing is there, and also, with an error, where the path leads out of the package. */
  find(written: string, where?: Origin): Entry | undefined {
    const path = normalPath(written);
    if (leadsOut(path)) return this.error("outside-package", `${written} lies outside the package`, where);
    let entry: Entry | undefined = { name: "", path: "", target: this.root, isFolder: true };
    for (const name of path === "." ? [] : path.split("/")) {
      const item: Dirent | undefined = entry?.isFolder ? this.#listing(entry).get(name) : undefined;
      entry = entry && item && this.#child(entry, item);
    }
    return entry;
  }

  /** As `find`, but a missing entry is an error that offers the likely spelling. */
  require(written: string, role: string, where: Origin): Entry | undefined {
    const path = normalPath(written);
    const entry = this.find(written, where);
    if (entry || leadsOut(path)) return entry;
    return this.error("missing-file", `${role} ${written} does not exist${this.suggest(path)}`, where);
  }

  /** The end of a message about a missing path: the same name in a folder, or else a near spelling. */
  suggest(path: string, alsoKnown: string[] = []): string {
    const folders = path.includes("/") ? [] : this.list(".").filter(({ isFolder }) => isFolder);
    const moved = folders.find((folder) => this.find(`${folder.path}/${path}`));
    return moved ? `; did you mean ${moved.path}/${path}?` : didYouMean(path, [...alsoKnown, ...this.#near(path)]);
  }

  #near(path: string): string[] {
    const [first = "", ...rest] = path.split("/");
    const parent = posix.dirname(path);
    if (this.find(parent)) return this.list(parent).map((entry) => entry.path);
    const others = this.list(".").filter((entry) => entry.isFolder && entry.name !== first);
    return others.map((entry) => posix.join(entry.path, ...rest)).filter((other) => this.find(other));
  }

  /** A folder's entries by name, without hidden ones and `node_modules`. Empty where there is no such folder. */
  list(path: string, matters: MustResolve = (name) => !isClutter(name)): Entry[] {
    const folder = this.find(path);
    if (!folder?.isFolder) return [];
    const items = [...this.#listing(folder).values()];
    return items
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .flatMap((item) => this.#child(folder, item, matters(item.name)) ?? [])
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The subfolders to descend into. Links can make a small package endless, so depth and total size are bounded. */
  descend(path: string, matters?: MustResolve): Entry[] {
    if (path.split("/").length > MAX_FOLDER_DEPTH) {
      this.error("too-large", `folders nest more than ${MAX_FOLDER_DEPTH} deep; is a link a loop?`, { file: path });
      this.#walked = Number.POSITIVE_INFINITY;
    }
    if (this.#walked > MAX_LISTED_FILES) return [];
    const entries = this.list(path, matters);
    this.#walked += entries.length;
    if (this.#walked > MAX_LISTED_FILES) this.error("too-large", `the package has over ${MAX_LISTED_FILES} files`);
    return entries;
  }

  /** Every file under a folder, at any depth. */
  files(path: string, matters?: MustResolve): Entry[] {
    return this.descend(path, matters).flatMap((entry) => (entry.isFolder ? this.files(entry.path, matters) : [entry]));
  }

  /** A configuration file's text, without a BOM and with LF line ends. */
  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    if (bytes === undefined) return undefined;
    if (!isUtf8(bytes)) return this.error("not-utf8", "the file is not UTF-8; save it as UTF-8", { file: path });
    return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  }

  /** A source file's text, for searching. Empty if it cannot be read: the compiler will report why. */
  peek(path: string): string {
    const entry = this.find(path);
    const isSmall = entry && !entry.isFolder && statSync(entry.target).size <= MAX_CONFIG_BYTES;
    return (isSmall && this.leniently(() => this.bytes(path)).value?.toString()) || "";
  }

  /** A small file's content; undefined where there is none. */
  bytes(path: string): Buffer | undefined {
    const entry = this.find(path);
    if (!entry || entry.isFolder) return undefined;
    return this.#attempt(path, () =>
      statSync(entry.target).size > MAX_CONFIG_BYTES
        ? this.error("too-large", `the file is larger than ${MAX_CONFIG_BYTES / 2 ** 20} MB`, { file: path })
        : readFileSync(entry.target),
    );
  }

  #listing({ path, target }: Entry): Map<string, Dirent> {
    let listing = this.#listings.get(target);
    if (!listing) {
      const items = this.#attempt(path, () => readdirSync(target, { withFileTypes: true })) ?? [];
      listing = new Map(items.map((item) => [item.name, item]));
      this.#listings.set(target, listing);
    }
    return listing;
  }

  #child(parent: Entry, item: Dirent, matters = true): Entry | undefined {
    const path = parent.path ? `${parent.path}/${item.name}` : item.name;
    let target = `${parent.target}/${item.name}`;
    let kind: Dirent | Stats = item;
    if (item.isSymbolicLink()) {
      try {
        target = realpathSync.native(target);
        kind = statSync(target);
      } catch {
        return matters ? this.error("broken-link", "the link leads nowhere", { file: path }) : undefined;
      }
    }
    if (!`${target}/`.startsWith(`${this.root}/`) && !this.#isSharedByContest(item.name, target)) {
      const mayShare = this.#sharing.includes(path.split("/", 1)[0] ?? "");
      if (!mayShare || !isSharedSource(this.root, target, kind.isDirectory())) {
        // In a shared folder, only source files are visible.
        if (!item.isSymbolicLink() || !matters) return undefined;
        return this.error("outside-package", "the link leads out of the package; put a copy here", { file: path });
      }
      if (kind.isFile()) this.sharedSources.add(target);
    }
    // Reading a named pipe would block for ever.
    if (!kind.isFile() && !kind.isDirectory()) return undefined;
    return { name: item.name, path, target, isFolder: kind.isDirectory() };
  }

  /** A shared source must keep its ending. With another ending, it could be taken for test data. */
  #isSharedByContest(name: string, target: string): boolean {
    return this.sharedSources.has(target) && posix.extname(name) === posix.extname(target);
  }

  #attempt<T>(file: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (cause) {
      return this.error("unreadable-file", `cannot be read (${(cause as NodeJS.ErrnoException).code})`, { file });
    }
  }
}
