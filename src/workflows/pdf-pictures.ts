import { posix } from "node:path";
import { PackageFolder } from "../formats/package-folder.ts";
import type { Services } from "../judge/services.ts";
import { findCommand, installedFiles } from "../languages/toolchains.ts";
import type { Problem, StatementFile } from "../model/problem.ts";

const MOST_PICTURES = 100;
const LIMITS = { cpuMs: 20_000, wallMs: 20_000, memoryKiB: 2 ** 20, outputBytes: 16 * 2 ** 20 };
/** The first page, from standard input to standard output, with 1000 pixels on its longer side. */
const ARGUMENTS = ["-png", "-singlefile", "-cropbox", "-scale-to", "1000", "-", "-"];

/**
 * The package's statements, where each in LaTeX has PNG copies of the PDF pictures in its folder. Poppler draws them
 * in the sandbox. Where it is missing or fails, the picture gets no copy, and the conversion names it.
 */
export async function withPdfPictures({ root, statements }: Problem, services: Services): Promise<StatementFile[]> {
  const command = statements.some(({ format }) => format === "tex") && findCommand("pdftocairo");
  if (!command) return statements;
  const folder = new PackageFolder(root);
  const homes = new Set(statements.flatMap(({ format, path }) => (format === "tex" ? posix.dirname(path) : [])));
  const pictures = [...homes]
    .flatMap((home) => folder.leniently(() => folder.files(home)).value)
    .filter(({ path }) => /\.pdf$/i.test(path) && !statements.some((statement) => statement.path === path))
    .slice(0, MOST_PICTURES);
  const copies = await Promise.all(
    pictures.map(async ({ target }) => {
      const copy = await draw(command, target, services);
      return copy ? [[target, copy] as const] : [];
    }),
  );
  const pictureCopies = Object.fromEntries(copies.flat());
  return statements.map((file) => (file.format === "tex" ? { ...file, pictureCopies } : file));
}

async function draw(command: string, pdf: string, { cache, sandbox }: Services): Promise<string | undefined> {
  const drawn = cache.table<string>(["pdf-pictures", command]);
  const key = cache.files.find(pdf)?.hash ?? "";
  const known = cache.blobs.find(drawn.get(key) ?? "none");
  if (known) return known.location;
  const stdout = cache.scratch.path();
  const { exitCode } = await sandbox.run({
    argv: [command, ...ARGUMENTS],
    read: [...installedFiles(command), "/etc/fonts", "/var/cache/fontconfig"],
    profile: "tool",
    stdin: pdf,
    stdout,
    limits: LIMITS,
  });
  if (exitCode !== 0) return undefined;
  const { hash, location } = cache.blobs.adopt(stdout);
  drawn.set(key, hash);
  return location;
}
