import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { type Diagnostic, warning } from "../model/diagnostic.ts";
import { locate } from "./locate.ts";
import { REPORT } from "./out-folder.ts";

/** An editor's save is often several writes. */
const SETTLE_MS = 60;
const WRITTEN_BY_BUILD = new Set(["tests", "out"]);

/**
 * Runs `rebuild` now and after every save, one at a time, for as long as the process lives. The cache does the rest.
 * Each run is told what cannot be watched.
 */
export async function watchPackages(
  directory: string | undefined,
  cacheFolder: string,
  rebuild: (unwatched: Omit<Diagnostic, "reproduce">[]) => Promise<void>,
): Promise<never> {
  const { root, isContest } = locate(directory);
  // A problem of an FPS file, or of a LemonLime or Cena contest, has no folder of its own.
  const folder = existsSync(root) ? root : dirname(root);
  const ignored = (location: string): boolean => {
    const parts = relative(folder, location).split(sep);
    const hidden = parts.some((part) => part.startsWith(".") || part.endsWith("~") || part === "node_modules");
    const written = WRITTEN_BY_BUILD.has(parts[isContest ? 1 : 0] ?? "") || basename(location) === REPORT;
    return hidden || written || location === cacheFolder;
  };
  const unwatched = new Map<string, Diagnostic>();
  let wake = (): void => {};
  const watcher = watch(folder, { ignored, ignoreInitial: true, followSymlinks: false });
  watcher.on("error", (cause) => {
    const { code, path = folder } = cause as NodeJS.ErrnoException;
    const reason = code === "ENOSPC" ? "the system allows no more watches" : `it cannot be read (${code})`;
    const file = relative(folder, path) || ".";
    unwatched.set(file, warning("not-watched", `is not watched for changes: ${reason}`, { file }));
    wake();
  });
  // The system's own events, since chokidar drops a change that keeps the modification time.
  watcher.on("raw", (_event, name, details) => {
    if (!ignored(join((details as { watchedPath: string }).watchedPath, name ?? ""))) wake();
  });
  // A new folder may be filled before it is watched.
  watcher.on("add", () => wake());
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  for (;;) {
    const saved = new Promise<void>((resolve) => {
      wake = resolve;
    });
    await rebuild([...unwatched.values()]);
    await saved;
    await sleep(SETTLE_MS);
  }
}
