import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cache, SECTIONS } from "../cache/cache.ts";
import { digest, digestKey } from "../cache/digest.ts";
import { Rejection } from "./rejection.ts";
import { stamp, type Toolchain } from "./toolchains.ts";
import { isSourceAtFault, type Step, type Workspace } from "./workspace.ts";

const SIGNS_OF_DAMAGE = /internal compiler error|\bPCH\b|precompiled|\.gch\b/;
/** With this many compiles, making a header costs less than doing without. */
const BREAK_EVEN = 3;
/** While a header is being made, each other processor does this many compiles without it, and then waits for it. */
const PASSES_A_PROCESSOR = 2;
/** Huge memory pages make GCC write a precompiled header faster. */
const HUGE_PAGES = { GLIBC_TUNABLES: "glibc.malloc.hugetlb=1" };

export interface Header {
  /** As a source includes it. */
  name: string;
  /** What to precompile. */
  text: string | Buffer;
  /** Where GCC meets it on the include path, it must also find this text, for a source that includes it again. */
  standIn?: string;
  /** Lets the compiler find the header in `folder`. Gives the compiler arguments for that. */
  offer(folder: string): string[];
  withdraw?(): void;
}

type HeaderJob = { toolchain: Toolchain; workspace: Workspace };
type Compile = (args: string[], step: Step) => Promise<unknown>;

/**
 * Headers precompiled once for a compiler and its flags. They are only offered, so GCC takes one just where a source
 * includes it and it fits. They are too large to hash, and are known by their key and their file's stamp.
 */
export class PrecompiledHeaders {
  readonly #cache: Cache;
  readonly #jobs: number;
  /** `passes` is how many more compiles may go ahead without it. */
  readonly #making = new Map<string, { done: Promise<void>; passes: number }>();

  constructor(cache: Cache, jobs: number) {
    this.#cache = cache;
    this.#jobs = jobs;
  }

  async compile(job: HeaderJob, header: Header, flags: string[], compile: Compile): Promise<void> {
    const key = digestKey([job.toolchain.id, flags, header.name, digest(header.text)]);
    const folder = join(this.#cache.root, SECTIONS[2], `header-${key}`);
    const file = join(folder, `${header.name}.gch`);
    mkdirSync(join(file, ".."), { recursive: true });
    if (!this.#making.has(key) && !isIntact(file)) {
      rmSync(file, { force: true });
      const paysOff = this.#countUse(key);
      if (paysOff) {
        const done = make(job, header, flags, folder);
        // Where the call that makes it is cancelled, the others go on without it.
        this.#making.set(key, {
          done: done.catch(() => void this.#making.delete(key)),
          passes: PASSES_A_PROCESSOR * (this.#jobs - 1),
        });
        await done;
      }
      // Lets the rest of a package's programs be counted, so that making the header is first in the queue.
      await new Promise(setImmediate);
    }
    const making = stamp(file) ? undefined : this.#making.get(key);
    if (making) making.passes--;
    if (making && making.passes < 0) await making.done;
    // Other work goes first while it is being made, since a compile that starts after that finds it.
    const turn = { yields: making && !stamp(file) };
    try {
      await compile(header.offer(folder), { read: [folder], turn });
    } catch (cause) {
      if (!isSourceAtFault(cause) || !stamp(file)) throw cause;
      const isOwnFault = /\berror\b/.test(cause.message) && !SIGNS_OF_DAMAGE.test(cause.message);
      if (isOwnFault) throw new Rejection(cause.message.replaceAll(`${folder}/`, ""));
      header.withdraw?.();
      await compile([], {});
      rmSync(file, { force: true });
    }
  }

  /** Counts one more compile that would have used it. True for the one that is to make it. */
  #countUse(key: string): boolean {
    const demands = this.#cache.table<number>(["precompiled-headers"]);
    const demand = (demands.get(key) ?? 0) + 1;
    demands.set(key, demand < BREAK_EVEN ? demand : 0);
    return demand >= BREAK_EVEN;
  }
}

function isIntact(file: string): boolean {
  return stamp(`${file}.stamp`) !== "" && readFileSync(`${file}.stamp`, "utf8") === stamp(file);
}

function make({ workspace, toolchain }: HeaderJob, header: Header, flags: string[], folder: string): Promise<void> {
  return workspace.apart(async (apart) => {
    apart.write(apart.source, [[header.name, header.text]]);
    const argv = [toolchain.path, ...flags, "-x", "c++-header", header.name, "-o", "../output/header.gch"];
    try {
      await apart.run(argv, {
        env: HUGE_PAGES,
        turn: { priority: "header-compile" },
        limits: { outputBytes: 512 * 2 ** 20 },
      });
    } catch (cause) {
      if (cause instanceof Rejection) return;
      throw cause;
    }
    if (header.standIn) apart.write(folder, [[header.name, header.standIn]]);
    const file = join(folder, `${header.name}.gch`);
    renameSync(join(apart.output, "header.gch"), file);
    writeFileSync(`${file}.stamp`, stamp(file));
  });
}
