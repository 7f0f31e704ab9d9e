import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Cache, SECTIONS } from "../cache/cache.ts";
import { digest, digestKey } from "../cache/digest.ts";
import { Rejection } from "./rejection.ts";
import { stamp, type Toolchain } from "./toolchains.ts";
import { isSourceAtFault, type Step, type Workspace } from "./workspace.ts";

const SIGNS_OF_DAMAGE = /internal compiler error|\bPCH\b|precompiled|\.gch\b/;
/** From this many compiles on, precompiling a header saves more time than it costs. */
const BREAK_EVEN = 3;
/**
 * While a header is being precompiled, each idle processor does up to this many compiles without it, and then waits.
 */
const PASSES_A_PROCESSOR = 2;
/** A processor counts as idle if it is free in this many checks in a row. Shorter gaps are common between steps. */
const IDLE = { looks: 3, everyMs: 40 };
/** Huge memory pages make GCC write a precompiled header faster. */
const HUGE_PAGES = { GLIBC_TUNABLES: "glibc.malloc.hugetlb=1" };

export interface Header {
  /** As a source includes it. */
  name: string;
  /** What to precompile. */
  text: string | Buffer;
  /** The text takes the real header's place, precompiled or not, so that a source gives the same program both ways. */
  standsIn?: boolean;
  /** Lets the compiler find the header in `folder`. Gives the compiler arguments for that. */
  offer(folder: string): string[];
  withdraw?(): void;
}

/** `passes` is how many more compiles may go ahead without the header. */
type Making = { done: Promise<void>; passes: number };
type HeaderJob = { toolchain: Toolchain; workspace: Workspace };
type Compile = (args: string[], step: Step) => Promise<unknown>;

/**
 * Headers that are precompiled once for a compiler and its flags. They are never forced on a source: GCC uses one only
 * if the source includes it and it is compatible. They are too large to hash, so they are identified by their key and
 * their file's stamp.
 */
export class PrecompiledHeaders {
  readonly #cache: Cache;
  readonly #jobs: number;
  readonly #making = new Map<string, Making>();

  constructor(cache: Cache, jobs: number) {
    this.#cache = cache;
    this.#jobs = jobs;
  }

  async compile(job: HeaderJob, header: Header, flags: string[], compile: Compile): Promise<void> {
    const key = digestKey([job.toolchain.id, flags, header.name, digest(header.text)]);
    const folder = join(this.#cache.root, SECTIONS[2], `header-${key}`);
    const file = join(folder, `${header.name}.gch`);
    mkdirSync(join(file, ".."), { recursive: true });
    if (header.standsIn) keepText(job.workspace, header, folder);
    if (!this.#making.has(key) && !isIntact(file)) {
      rmSync(file, { force: true });
      const paysOff = this.#countUse(key);
      if (paysOff) {
        const done = make(job, header, flags, folder);
        // If the call that precompiles the header is cancelled, other calls go on without the header.
        this.#making.set(key, {
          done: done.catch(() => void this.#making.delete(key)),
          passes: PASSES_A_PROCESSOR * (this.#jobs - 1),
        });
        await done;
      }
      // Waits until the package's other programs are counted, so that precompiling the header comes first in the queue.
      await new Promise(setImmediate);
    }
    const making = stamp(file) ? undefined : this.#making.get(key);
    if (making) await waitForHeader(making, job.workspace);
    await compileWith(header, folder, compile);
  }

  /** Counts one more compile that could use the header. True if this compile should now precompile it. */
  #countUse(key: string): boolean {
    const demands = this.#cache.table<number>(["precompiled-headers"]);
    const demand = (demands.get(key) ?? 0) + 1;
    demands.set(key, demand < BREAK_EVEN ? demand : 0);
    return demand >= BREAK_EVEN;
  }
}

/** Returns early where a processor has nothing else to do. */
async function waitForHeader(making: Making, workspace: Workspace): Promise<void> {
  const done = making.done.then(() => true);
  for (let freeLooks = 0; making.passes > 0; ) {
    const isMade = await Promise.race([done, setTimeout(IDLE.everyMs, false)]);
    if (isMade) return;
    freeLooks = workspace.hasFreeProcessor ? freeLooks + 1 : 0;
    if (freeLooks >= IDLE.looks && making.passes > 0) {
      making.passes--;
      return;
    }
  }
  await done;
}

/** Where the header may be the cause of a failure, the source is compiled again without it. */
async function compileWith(header: Header, folder: string, compile: Compile): Promise<void> {
  const file = join(folder, `${header.name}.gch`);
  try {
    await compile(header.offer(folder), { read: [folder] });
  } catch (cause) {
    if (!isSourceAtFault(cause)) throw cause;
    const { message } = cause;
    // GCC gives some warnings only with a precompiled header.
    const isWarning = message.includes("[-Werror");
    const isDamage = !isWarning && stamp(file) && (!/\berror\b/.test(message) || SIGNS_OF_DAMAGE.test(message));
    if (!isWarning && !isDamage) throw new Rejection(message.replaceAll(`${folder}/`, ""));
    header.withdraw?.();
    await compile([], {});
    if (isDamage) rmSync(file, { force: true });
  }
}

/** Writes the header's text by a rename, since another command's compiler may be reading the file. */
function keepText(workspace: Workspace, { name, text }: Header, folder: string): void {
  const [draft, file] = [join(workspace.root, "header"), join(folder, name)];
  if (stamp(file) && readFileSync(file, "utf8") === text) return;
  writeFileSync(draft, text);
  renameSync(draft, file);
}

function isIntact(file: string): boolean {
  return stamp(`${file}.stamp`) !== "" && readFileSync(`${file}.stamp`, "utf8") === stamp(file);
}

function make({ workspace, toolchain }: HeaderJob, header: Header, flags: string[], folder: string): Promise<void> {
  return workspace.apart(async (apart) => {
    apart.write(apart.source, [[header.name, header.standsIn ? `#include <${header.name}>\n` : header.text]]);
    const argv = [
      toolchain.path,
      ...flags,
      "-I",
      folder,
      "-x",
      "c++-header",
      header.name,
      "-o",
      "../output/header.gch",
    ];
    try {
      await apart.run(argv, {
        env: HUGE_PAGES,
        read: [folder],
        turn: { priority: "header-compile" },
        limits: { outputBytes: 512 * 2 ** 20 },
      });
    } catch (cause) {
      if (cause instanceof Rejection) return;
      throw cause;
    }
    const file = join(folder, `${header.name}.gch`);
    renameSync(join(apart.output, "header.gch"), file);
    writeFileSync(`${file}.stamp`, stamp(file));
  });
}
