import { readFileSync } from "node:fs";
import { SolutionRunner } from "../judge/solution-runner.ts";
import type { Test } from "../model/judgement.ts";
import { generousLimits, type TestData } from "./data/answers.ts";
import type { OpenPackage } from "./open-package.ts";

/**
 * The samples as a contestant sees them. An interactive test's file is secret. So there the input is what the
 * interactor printed, and the answer is what the reference printed, with blank lines to keep the two aligned. With
 * several passes, each pass of the reference is a sample of its own.
 */
export async function publicSamples(
  { problem, programs, services }: OpenPackage,
  { jury, tests }: TestData,
): Promise<Test[]> {
  const samples = tests.filter(({ group }) => group === "sample");
  if (!problem.interactor && !problem.passes) return samples;
  const compiled = problem.reference && (await programs.compile(problem.reference, "solution"));
  if (compiled?.kind !== "ready") return [];
  const { scratch, blobs } = services.cache;
  const shown = await services.sandbox.map(samples, async (test) => {
    const transcript = scratch.path();
    const options = { limits: generousLimits(problem.limits), transcript };
    const { passes } = await new SolutionRunner(jury, compiled.executable, options).judge(test);
    const sides = (dialogue: string): Pick<Test, "input" | "answer"> => ({
      input: blobs.put(sideOf(dialogue, "< ")),
      answer: blobs.put(sideOf(dialogue, "> ")),
    });
    if (!passes) return [{ ...test, ...sides(readFileSync(transcript, "utf8")) }];
    return passes.map(({ input, output, dialogue }, index) => ({
      ...test,
      ...(dialogue === undefined ? { input, answer: output } : sides(dialogue)),
      pass: index + 1,
    }));
  });
  return shown.flat();
}

function sideOf(dialogue: string, mark: string): string {
  const own = dialogue.split("\n").map((line) => (line.startsWith(mark) ? line.slice(mark.length) : ""));
  return `${own.join("\n").trimEnd()}\n`;
}

export function readSamples(samples: Test[]): { name: string; input: string; answer: string; pass?: number }[] {
  return samples.map(({ name, input, answer, pass }) => ({
    name,
    pass,
    input: readFileSync(input.location, "utf8"),
    answer: readFileSync(answer.location, "utf8"),
  }));
}
