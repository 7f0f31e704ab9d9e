import { join } from "node:path";
import { type CompileJob, captures, type Language, type Product, quotedFileNames } from "../language.ts";
import { type AskToolchain, findCommand, firstLine, type Installation, installedFiles, stamp } from "../toolchains.ts";
import { firstToCompile } from "../workspace.ts";

/** Where none is stated: the usual one, and then that of a plain `rustc`. */
const EDITIONS = ["2021", "2015"];

export const rust: Language = {
  id: "rust",
  name: "Rust",
  endings: [".rs"],
  toolchain: { commands: ["rustc"], hint: "Install Rust (https://rustup.rs).", inspect },
  trivial: "fn main() {}\n",
  references,
  build,
  launch: ({ folder, entry }, memoryKiB) => ({
    argv: [join(folder, entry)],
    env: { RUST_MIN_STACK: String(Math.floor(memoryKiB) * 1024) },
    read: [folder],
  }),
  standalone: true,
  outOfMemory: /^memory allocation of \d+ bytes failed/m,
};

async function inspect(found: string, ask: AskToolchain): Promise<Installation> {
  const [version = "", sysroot = ""] = (await Promise.all([ask("--version"), ask("--print=sysroot")])).map(firstLine);
  const real = join(sysroot, "bin/rustc");
  const path = stamp(real) ? real : found;
  const linker = findCommand("cc");
  const read = [path, ...(linker ? [linker] : [])].flatMap(installedFiles);
  return { path, version, read, parts: linker ? [linker] : [], facts: { linker: linker ?? "cc" } };
}

async function build({ workspace, toolchain, entry, flags, standard, role }: CompileJob): Promise<Product> {
  const isStated = flags.some((flag) => flag.startsWith("--edition"));
  const compile = (edition: string): Promise<string> =>
    workspace.run([
      toolchain.path,
      ...(isStated ? [] : [`--edition=${edition}`]),
      ...["--crate-name=program", "--crate-type=bin", "-Awarnings", "-Copt-level=3", "-Cstrip=symbols"],
      ...[`-Clinker=${toolchain.facts?.linker}`, ...(role === "tool" ? [] : ["--cfg=ONLINE_JUDGE"]), ...flags],
      ...[`./${entry}`, "-o", "../output/program"],
    ]);
  const editions = standard || isStated ? [standard ?? ""] : EDITIONS;
  await firstToCompile(editions.map((edition) => () => compile(edition)));
  return { entry: "program" };
}

/**
 * A module's submodules are in a folder with the module's name. The text does not list them, so the whole folder is
 * taken.
 */
function references(text: string): string[] {
  const modules = captures(text, /\bmod\s+(?:r#)?(\w+)\s*[;{]/g);
  return [...modules.flatMap((name) => [`${name}.rs`, `${name}/`]), ...quotedFileNames(text)];
}
