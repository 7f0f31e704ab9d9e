import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { digestFile } from "../../src/cache/digest.ts";
import { haveSameBytes } from "../../src/cache/same-bytes.ts";
import { findCommand } from "../../src/languages/toolchains.ts";
import type { Sandbox } from "../../src/sandbox/sandbox.ts";
import type { RunSpec, Turn } from "../../src/sandbox/spec.ts";
import { openSandbox } from "../../src/sandbox/testing/open-sandbox.ts";
import type { Bench, Floor } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { type Description, testNames } from "../packages/description.ts";
import type { Source } from "../packages/source.ts";
import { CORES } from "../tools/tool.ts";
import { compileCommand, precompiledHeaders } from "./compile.ts";

const UNLIMITED = { cpuMs: Infinity, wallMs: Infinity, memoryKiB: Infinity, outputBytes: Infinity };
const TICKS_A_SECOND = 100;

type Command = Pick<RunSpec, "argv" | "read">;

/**
 * The CPU time of a package's compiles and confined runs, and of reading what they write, shared evenly among the cores.
 * The header is precompiled beforehand, nothing is published, no core is ever idle, and the rest of Node costs nothing.
 */
export function programsAlone(bench: Bench, describe: () => Description): Floor {
  return {
    name: "compiling, running and reading alone",
    async measure() {
      const headers = await precompiledHeaders(bench);
      const { sandbox, root, close } = openSandbox({ mode: "required", jobs: CORES });
      const bare = new BareBuild(sandbox, root, headers);
      // Compiles the runner, which is no part of the job.
      await sandbox.protections();
      const before = childrenSeconds();
      await bare.build(describe()).finally(close);
      return (childrenSeconds() - before + bare.readingSeconds) / CORES;
    },
  };
}

/** The CPU time of all the processes that have ended below this one: `cutime` and `cstime` in proc(5). */
function childrenSeconds(): number {
  const stat = readFileSync("/proc/self/stat", "utf8");
  const [user, system] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(14);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

class BareBuild {
  readingSeconds = 0;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly folder: string,
    private readonly headers: string,
  ) {}

  /** Keeps and hashes each test's input and answer, and compares other outputs. A wrong solution meets only the first test. */
  async build(description: Description): Promise<void> {
    const { generator, validator, solutions } = description;
    const [generate, validate, ...solvers] = await Promise.all([
      this.compile(generator),
      this.compile(validator),
      ...solutions.map((solution) => this.compile(solution)),
    ]);
    const names = testNames(description);
    await this.sandbox.map(names, async (name, turn) => {
      const [stdin, answer] = [join(this.folder, `${name}.in`), join(this.folder, `${name}.0`)];
      await this.run({ ...generate, argv: [...generate.argv, name], stdout: stdin }, turn);
      await this.run({ ...validate, stdin });
      for (const [place, solve] of solvers.entries()) {
        if (solutions[place]?.verdict !== "AC" && name !== names[0]) continue;
        const stdout = join(this.folder, `${name}.${place}`);
        await this.run({ ...solve, stdin, stdout });
        if (place === 0) continue;
        this.read(() => haveSameBytes(stdout, answer));
        rmSync(stdout);
      }
      this.read(() => [stdin, answer].map(digestFile));
    });
  }

  private read(work: () => unknown): void {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    this.readingSeconds += (user + system) / 1e6;
  }

  private async compile({ name, text }: Source): Promise<Command> {
    const folder = join(this.folder, name);
    const [source, program] = [join(folder, name), join(folder, "program")];
    writeFiles(folder, { [name]: text });
    if (name.endsWith(".py")) {
      const python = String(findCommand("python3"));
      return { argv: [python, "-S", source], read: [source, dirname(dirname(python))] };
    }
    const argv = compileCommand(this.headers, source, program);
    await this.run({ argv, read: [this.headers], folder });
    return { argv: [program], read: [program] };
  }

  private async run(command: Omit<RunSpec, "profile" | "limits">, turn?: Turn): Promise<void> {
    const spec: RunSpec = { ...command, profile: "tool", limits: UNLIMITED };
    const { exitCode, stderr } = await this.sandbox.run(spec, turn);
    assert.equal(exitCode, 0, stderr);
  }
}
