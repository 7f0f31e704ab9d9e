import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { callKey, type Generator, generate } from "../../judge/jury/generator.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { GeneratorCall } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";
import { describeSource, type PlannedInput } from "../data/inputs.ts";

/** How many bytes of each generator's tests are made a second time. At least one call is always repeated. */
const BUDGET_BYTES = 2 ** 20;
const MOST_CALLS = 2;
const READS_CLOCK = /\btime\s*\(|\bDate\b|system_clock|\.now\s*\(|currentTimeMillis|SystemTime/i;

/**
 * Makes some of each generator's tests again. Use of the clock, unseeded randomness or kept state changes the bytes.
 */
export async function reproducibleGenerators({ tests }: TestData): Promise<Diagnostic[]> {
  const generators = new Set(tests.flatMap(({ generator }) => generator ?? []));
  const faults = [...generators].map(async (generator) => {
    const sample = chooseSample(tests.filter((test) => test.generator === generator));
    return (await Promise.all(sample.map((test) => repeat(generator, test)))).find(Boolean) ?? [];
  });
  return (await Promise.all(faults)).flat();
}

/** The largest within the budget, since a tiny file can repeat by chance. */
function chooseSample(tests: PlannedInput[]): PlannedInput[] {
  const bySize = tests.toSorted((a, b) => b.input.size - a.input.size);
  const affordable = bySize.filter(({ input }) => input.size <= BUDGET_BYTES / MOST_CALLS);
  const calls = new Map(affordable.map((test) => [test.planned, test]));
  const sample = [...calls.values()].slice(0, MOST_CALLS);
  const smallestLarge = bySize[bySize.length - affordable.length - 1];
  return smallestLarge ? [...sample.slice(1), smallestLarge] : sample;
}

async function repeat(generator: Generator, { planned, constants }: PlannedInput): Promise<Diagnostic | undefined> {
  const { args, seed } = planned.input as GeneratorCall;
  const call = { args, seed, constants };
  const first = JSON.stringify((await generate(generator, call)).files);
  const steps = generator.program.steps<{ same: boolean; transient?: boolean }>("repeat");
  const { same } = await steps.get(callKey(generator, call), async () => {
    // srand(time(0)) repeats itself within a second.
    if (mentionsClock(generator)) await sleep(1020 - (Date.now() % 1000));
    const same = JSON.stringify((await generator.run(call, { twice: true })).files) === first;
    return { same, transient: !same };
  });
  if (same) return undefined;
  const cause = "it must not use the clock or unseeded random numbers, nor keep state between files";
  const message = `is not reproducible: ${describeSource(planned)} gave other bytes when run again; ${cause}`;
  return error("not-reproducible", message, {
    file: generator.program.path,
    reproduce: ["build", "--tests", planned.name],
  });
}

/** A guess from the source text. It only decides whether to wait before the second run. */
function mentionsClock({ program }: Generator): boolean {
  return program.executable.sourceFiles.some(
    (file) => !file.endsWith("/testlib.h") && READS_CLOCK.test(readFileSync(file, "latin1")),
  );
}
