import { readFileSync } from "node:fs";
import { SolutionRunner } from "../judge/solution-runner.ts";
import type { Test } from "../model/judgement.ts";
import { generousLimits, type TestData } from "./data/answers.ts";
import type { OpenPackage } from "./open-package.ts";

/**
 * The samples as a contestant meets them. An interactive test's file is the interactor's secret, so there the input is
 * what the interactor said and the answer what the reference said, with blank lines to keep the two in step.
 */
export async function publicSamples(
  { problem, programs, services }: OpenPackage,
  { jury, tests }: TestData,
): Promise<Test[]> {
  const samples = tests.filter(({ group }) => group === "sample");
  if (!problem.interactor) return samples;
  const compiled = problem.reference && (await programs.compile(problem.reference, "solution"));
  if (compiled?.kind !== "ready") return [];
  const { scratch, blobs } = services.cache;
  return services.sandbox.map(samples, async (test) => {
    const transcript = scratch.path();
    await new SolutionRunner(jury, compiled.executable, { limits: generousLimits(problem.limits), transcript }).judge(
      test,
    );
    const lines = readFileSync(transcript, "utf8").split("\n");
    const side = (mark: string): string => {
      const own = lines.map((line) => (line.startsWith(mark) ? line.slice(mark.length) : ""));
      return `${own.join("\n").trimEnd()}\n`;
    };
    return { ...test, input: blobs.put(side("< ")), answer: blobs.put(side("> ")) };
  });
}

export function readSamples(samples: Test[]): { name: string; input: string; answer: string }[] {
  return samples.map(({ name, input, answer }) => ({
    name,
    input: readFileSync(input.location, "utf8"),
    answer: readFileSync(answer.location, "utf8"),
  }));
}
