import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, vi } from "vitest";
import { Cache } from "../../cache/cache.ts";
import type { Program } from "../../model/problem.ts";
import { openSandbox } from "../../sandbox/testing/open-sandbox.ts";
import { LANGUAGES } from "../catalog.ts";
import { Compiler, type CompilerOptions } from "../compiler.ts";
import type { Compiled, Executable } from "../executable.ts";
import type { Role } from "../language.ts";
import type { Surroundings } from "../reach.ts";
import { findCommand } from "../toolchains.ts";

export type PackageFiles = Record<string, string | Buffer>;

/** True where a test of this language should be skipped. */
export function lacks(id: string): boolean {
  const commands = LANGUAGES.find((language) => language.id === id)?.toolchain.commands ?? [];
  return !process.env.CI && !commands.some(findCommand);
}

export function ready(compiled: Compiled): Executable {
  if (compiled.kind !== "ready") expect.fail(`${compiled.kind}: ${compiled.message}`);
  return compiled.executable;
}

export function rejection(compiled: Compiled): string {
  if (compiled.kind !== "rejected") expect.fail(`expected a rejection, got ${JSON.stringify(compiled)}`);
  return compiled.message;
}

/** A sandbox and a cache for one test file. Each compile is a command of its own, as far as memory goes. */
export function openBench() {
  const { sandbox, root, close } = openSandbox();
  afterAll(close);
  const starts = vi.spyOn(sandbox, "run");
  const cacheRoot = join(root, "cache");

  async function command<Result>(work: (compiler: Compiler) => Promise<Result>, options?: CompilerOptions) {
    const cache = new Cache(cacheRoot);
    try {
      return await work(new Compiler(cache, sandbox, options));
    } finally {
      cache.close();
    }
  }

  function newPackage(files: PackageFiles, settings: Partial<Surroundings> = {}) {
    const folder = mkdtempSync(join(root, "my 题目-"));
    const sources = ["solutions", "generators", "checker", "lib"].map((name) => join(folder, name));
    const problem: Surroundings = {
      policy: { writable: true, strict: true, foreignPrograms: false, prefersPyPy: false },
      root: folder,
      languages: {},
      sources,
      solutionIncludes: {},
      ...settings,
    };
    const write = (files: PackageFiles) => {
      for (const [name, bytes] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), bytes);
      }
    };
    write(files);
    const program = (path: string, more?: Partial<Program>) => ({ path, location: join(folder, path), ...more });
    const compile = (path: string, role: Role = "submission", more?: Partial<Program> & CompilerOptions) =>
      command((compiler) => compiler.compile(program(path, more), role, problem), more);
    return { problem, write, program, compile };
  }

  function submit(name: string, text: string | Buffer, more?: Partial<Program> & CompilerOptions) {
    return newPackage({ [name]: text }).compile(name, "submission", more);
  }

  async function run(
    compiled: Compiled,
    { input = "", memoryMb = 64, profile = "solution" as "solution" | "tool" } = {},
  ) {
    const executable = ready(compiled);
    const first = await runOnce(executable, input, memoryMb, profile);
    const other = await executable.secondTry?.(first, memoryMb * 1024);
    return other ? runOnce(other, input, memoryMb, profile) : first;
  }

  async function runOnce(executable: Executable, input: string, memoryMb: number, profile: "solution" | "tool") {
    const { memoryKiB } = executable.scale({ timeMs: 1000, memoryKiB: memoryMb * 1024 });
    const folder = mkdtempSync(join(root, "run-"));
    const [stdin, stdout] = [join(folder, "in"), join(folder, "out")];
    writeFileSync(stdin, input);
    const limits = { cpuMs: 20_000, wallMs: 60_000, memoryKiB, outputBytes: 2 ** 20 };
    const measured = await sandbox.run({ ...executable.launch(memoryKiB), profile, stdin, stdout, limits });
    const outOfMemory =
      measured.killedFor === "memory" || measured.memoryKiB > memoryKiB || executable.ranOutOfMemory(measured);
    return { ...measured, outOfMemory, runtime: executable.runtime, output: readFileSync(stdout, "utf8") };
  }

  /** What a program prints, which must end well. */
  async function outputOf(compiled: Compiled, options?: Parameters<typeof run>[1]) {
    const { output, exitCode, outOfMemory, stderr } = await run(compiled, options);
    expect({ exitCode, outOfMemory }, stderr).toEqual({ exitCode: 0, outOfMemory: false });
    return output.trim();
  }

  /** How many confined processes the work starts. */
  async function countStarts(work: () => Promise<unknown>) {
    starts.mockClear();
    await work();
    return starts.mock.calls.length;
  }

  /** What the first confined process that the work starts prints. */
  async function firstPrinted(work: () => Promise<unknown>) {
    await countStarts(work);
    return (await starts.mock.results[0]?.value)?.stderr;
  }

  return { firstPrinted, root, cacheRoot, command, newPackage, submit, run, outputOf, countStarts };
}
