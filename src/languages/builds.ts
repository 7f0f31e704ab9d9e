import { join } from "node:path";
import type { Cache } from "../cache/cache.ts";
import { digest, digestKey } from "../cache/digest.ts";
import type { StoredFolder } from "../cache/folders.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Turn } from "../sandbox/spec.ts";
import type { CompileSettings, Language, Product } from "./language.ts";
import { PrecompiledHeaders } from "./precompiled-headers.ts";
import { readProgramFile } from "./program-files.ts";
import type { Sources } from "./sources.ts";
import { stamp, type Toolchain } from "./toolchains.ts";
import { Workspace } from "./workspace.ts";

export const DATA_FOLDER = "ojpack-data";

export interface CompilePlan extends Pick<Sources, "files" | "data"> {
  language: Language;
  toolchain: Toolchain;
  order: CompileSettings;
  /** The files are a grader, without any solution. */
  isGrader?: boolean;
  /** The grader that joins the program. */
  grader?: Build;
}

export interface Build {
  product: Product;
  stored: StoredFolder;
  folder: string;
  /** A hash of the state of the installed files that it was built from. */
  installed: string;
}

/** Runs the languages' builds, and keeps what they make in the cache. */
export class Builds {
  readonly #cache: Cache;
  readonly #sandbox: Sandbox;
  readonly #headers: PrecompiledHeaders;
  readonly #underWay = new Map<string, Promise<Build>>();
  /** Most programs include the same system headers. */
  readonly #stamps = new Map<string, string>();
  readonly #libraryHashes = new Map<string, string>();

  constructor(cache: Cache, sandbox: Sandbox, headers = new PrecompiledHeaders(cache, sandbox.jobs)) {
    this.#cache = cache;
    this.#sandbox = sandbox;
    this.#headers = headers;
  }

  /** A failure is never remembered: a header that is installed later, or a freed disk, would not change the key. */
  get(plan: CompilePlan, turn?: Turn): Promise<Build> {
    const { language, toolchain, order, files, data, isGrader, grader } = plan;
    const wanted = [...files.values()].flatMap((bytes) => Object.entries(language.library?.(String(bytes)) ?? {}));
    const library = [...new Map(wanted)];
    const hashes = [
      ...[...files].map(([name, bytes]) => [name, digest(bytes)]),
      ...library.map(([name, location]) => [name, this.#libraryHash(location, name)]),
    ];
    const dataHashes = [...data].map(([name, bytes]) => [name, digest(bytes)]);
    const key = digestKey([language.id, toolchain.id, order, hashes, dataHashes, isGrader, grader?.stored.hash]);
    const known = this.#cache.table<Omit<Build, "folder">>(["compile", key.slice(0, 2)]);
    const remembered = known.get(key);
    const isCurrent = remembered && remembered.installed === this.stateOf(remembered.product.installed);
    const folder = isCurrent && this.#cache.folders.find(remembered.stored);
    if (folder) return Promise.resolve({ ...remembered, folder });

    const work = async (workspace: Workspace): Promise<Build> => {
      workspace.write(
        workspace.root,
        library.map(([name, location]) => [name, readProgramFile(location, name)]),
      );
      const product = await this.#make(plan, workspace);
      workspace.write(join(workspace.output, DATA_FOLDER), data);
      const { stored, location } = this.#cache.folders.adopt(workspace.output);
      const installed = this.stateOf(product.installed);
      known.set(key, { product, stored, installed });
      return { product, stored, installed, folder: location };
    };
    const build =
      this.#underWay.get(key) ??
      this.workspace(toolchain.read, turn)
        .use(work)
        .finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, build);
    return build;
  }

  /** Builds a program and runs it, without the cache. Throws a `Rejection` where either fails. */
  tryOut(plan: CompilePlan, turn?: Turn): Promise<unknown> {
    const { language, toolchain, order } = plan;
    return this.workspace(toolchain.read, turn).use(async (workspace) => {
      const { entry } = await this.#make(plan, workspace);
      const built = { ...order, folder: workspace.output, entry, toolchain };
      const { argv, env, read } = language.launch(built, 2 ** 18);
      // Started through a shell, so that a program that cannot start gives an ordinary failure.
      const command = ["/bin/sh", "-c", 'exec "$0" "$@"', ...argv];
      return workspace.apart((apart) => apart.run(command, { env, read, subject: "What it built" }), []);
    });
  }

  workspace(read: string[], turn?: Turn): Workspace {
    return new Workspace(this.#cache, this.#sandbox, read, turn);
  }

  /** Changes whenever one of these files does. */
  stateOf(locations: string[] = []): string {
    for (const location of locations) if (!this.#stamps.has(location)) this.#stamps.set(location, stamp(location));
    return locations.length > 0 ? digestKey(locations.map((location) => this.#stamps.get(location))) : "";
  }

  #libraryHash(location: string, name: string): string {
    const hash = this.#libraryHashes.get(location) ?? digest(readProgramFile(location, name));
    this.#libraryHashes.set(location, hash);
    return hash;
  }

  #make(plan: CompilePlan, workspace: Workspace): Promise<Product> {
    const { language, toolchain, order, files, isGrader, grader } = plan;
    workspace.write(workspace.source, files);
    const job = { ...order, files, toolchain, workspace, grader, cache: this.#cache, headers: this.#headers };
    return isGrader && language.buildGrader ? language.buildGrader(job) : language.build(job);
  }
}
