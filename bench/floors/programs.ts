import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { mapBounded } from "../../src/judge/in-order.ts";
import { findCommand } from "../../src/languages/toolchains.ts";
import { LONGEST_SERIES, type Sandbox } from "../../src/sandbox/sandbox.ts";
import type { RunSpec } from "../../src/sandbox/spec.ts";
import { openSandbox } from "../../src/sandbox/testing/open-sandbox.ts";
import { type Bench, type Floor, newFolder } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { type Description, testNames } from "../packages/description.ts";
import type { Source } from "../packages/source.ts";
import { run } from "../process.ts";
import { CORES } from "../tools/tool.ts";

const COMPILE = ["-std=gnu++20", "-O2", "-pipe"];
const LINK = ["-static", "-s", "-fuse-ld=gold", "-fno-use-linker-plugin"];
const UNLIMITED = { cpuMs: Infinity, wallMs: Infinity, memoryKiB: Infinity, outputBytes: Infinity };

let header: Promise<string> | undefined;

/**
 * The CPU time of a package's compiles and runs, shared evenly among the cores. Nothing is confined, compared or kept,
 * the header is precompiled beforehand, and whatever starts the programs costs nothing.
 */
export function programsAlone(bench: Bench, describe: () => Description): Floor {
  return {
    name: "compilers and programs alone",
    async measure() {
      header ??= precompile(bench);
      const { sandbox, root, close } = openSandbox({ mode: "off", jobs: CORES });
      const meter = new Meter(sandbox, root, await header);
      await meter.build(describe()).finally(close);
      return meter.cpuMs / 1000 / CORES;
    },
  };
}

class Meter {
  cpuMs = 0;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly folder: string,
    private readonly headers: string,
  ) {}

  /** A wrong solution meets only the first test. */
  async build(description: Description): Promise<void> {
    const { generator, validator, solutions } = description;
    const programs = [generator, validator, ...solutions];
    const [generate = [], validate = [], ...solvers] = await Promise.all(programs.map((one) => this.compile(one)));
    const names = testNames(description);
    await mapBounded(names, CORES * LONGEST_SERIES, async (name) => {
      const [stdin, stdout] = [join(this.folder, `${name}.in`), join(this.folder, `${name}.out`)];
      await this.run([...generate, name], { stdout: stdin });
      await this.run(validate, { stdin });
      for (const [place, solve] of solvers.entries()) {
        if (solutions[place]?.verdict === "AC" || name === names[0]) await this.run(solve, { stdin, stdout });
      }
      for (const file of [stdin, stdout]) rmSync(file);
    });
  }

  /** Gives the command that starts it. */
  private async compile({ name, text }: Source): Promise<string[]> {
    writeFiles(this.folder, { [name]: text });
    const source = join(this.folder, name);
    if (name.endsWith(".py")) return [String(findCommand("python3")), "-S", source];
    await this.run([
      String(findCommand("g++")),
      ...COMPILE,
      ...LINK,
      "-I",
      this.headers,
      source,
      "-o",
      `${source}.out`,
    ]);
    return [`${source}.out`];
  }

  private async run(argv: string[], streams: Pick<RunSpec, "stdin" | "stdout"> = {}): Promise<void> {
    const spec: RunSpec = { argv, read: [], profile: "tool", limits: UNLIMITED, ...streams };
    const { exitCode, stderr, cpuMs } = await this.sandbox.run(spec, { brief: true });
    assert.equal(exitCode, 0, stderr);
    this.cpuMs += cpuMs;
  }
}

async function precompile(bench: Bench): Promise<string> {
  const cwd = newFolder(bench, "floor/header");
  writeFiles(cwd, { "all.h": "#include <bits/stdc++.h>\n", "bits/.keep": "" });
  await run(["g++", ...COMPILE, "-x", "c++-header", "all.h", "-o", "bits/stdc++.h.gch"], { cwd });
  return cwd;
}
