import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const SOFTWARE = ["bin", "lib", "lib64", "libexec", "include"];
const SYSTEM_PATHS = [
  ...["/", "/usr", "/usr/local"].flatMap((prefix) => SOFTWARE.map((name) => join(prefix, name))),
  "/usr/share",
  "/nix/store",
  "/etc/ld.so.cache",
  "/etc/localtime",
  // Node does not start if OpenSSL's settings exist and cannot be read.
  "/etc/ssl/openssl.cnf",
  "/etc/pki/tls/openssl.cnf",
  "/etc/pki/tls/openssl.d",
  "/etc/crypto-policies",
  "/dev/zero",
  "/dev/random",
  "/dev/urandom",
  "/proc/cpuinfo",
  "/proc/meminfo",
  "/sys/devices/system/cpu",
  "/sys/kernel/mm/transparent_hugepage",
];
/** Distributions move parts of these runtimes to /etc. */
const RUNTIME_SETTINGS = /^(java|python|pypy)/;

/** What every confined program may read. */
export function systemPaths(hidden: readonly string[]): string[] {
  const settings = entriesOf("/etc").filter((path) => RUNTIME_SETTINGS.test(basename(path)));
  return carve([...SYSTEM_PATHS, ...settings], hidden);
}

/** Landlock can only grant, so a folder with a hidden one inside is replaced by its other entries. */
export function carve(paths: readonly string[], hidden: readonly string[]): string[] {
  const secrets = hidden.map((path) => realLocation(resolve(path)));
  const around = (path: string): string[] => {
    if (!secrets.some((secret) => secret.startsWith(`${path}/`))) return [path];
    return entriesOf(path).flatMap((entry) => (secrets.includes(entry) ? [] : around(entry)));
  };
  return [...new Set(paths.filter((path) => existsSync(path)).map(realLocation))].flatMap(around);
}

/** Links are left out: a rule on a link would grant access to its target, wherever that is. */
function entriesOf(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => !entry.isSymbolicLink()).map((entry) => join(folder, entry.name));
  } catch {
    return []; // What cannot be listed stays closed.
  }
}

/** Where a path is, or will be once it is made. */
function realLocation(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realLocation(dirname(path)), basename(path));
}
