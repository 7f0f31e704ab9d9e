import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { InvalidExample } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";

const MAX_PROBE_BYTES = 16 * 2 ** 20;

/** Damage that no problem's input format allows. */
const DAMAGE: Record<string, (input: string) => string> = {
  "an empty file": () => "",
  "junk after the input": (input) => `${input}\x01junk ?? -1 \x7f\n`,
  "a huge negative number in place of the first": (input) =>
    /^\d+\s/.test(input) ? input.replace(/^\d+/, `-${"9".repeat(30)}`) : "",
};

export async function invalidExamples(data: TestData): Promise<Diagnostic[]> {
  const { problem } = data.jury;
  if (data.validators.all.length < problem.validators.length) return [];
  return (await Promise.all(problem.invalidExamples.map((example) => tryExample(data, example)))).flat();
}

async function tryExample({ jury, validators }: TestData, example: InvalidExample): Promise<Diagnostic[]> {
  const { path: file, location, group, reason, validatorArgs } = example;
  const content = jury.services.cache.files.find(location);
  if (!content) return [error("bad-test-file", "is not a file", { file })];
  const rules = validators.rulesOf({ group, validatorArgs });
  const results = await Promise.all(
    validators.all.map(async (one) => ({ ...(await one.validate(content, rules)), validator: one.program.path })),
  );
  const rejections = results.filter((result) => result.kind !== "valid");
  const broken = rejections.find(({ kind }) => kind === "broken");
  if (broken) return [error("validator-failed", `failed on ${file}: ${broken.message}`, { file: broken.validator })];
  if (rejections.length === 0)
    return [error("invalid-example-accepted", "must be rejected, but no validator does", { file })];
  if (!reason || rejections.some(({ message }) => message.includes(reason))) return [];
  const message = `must be rejected for "${reason}", but is rejected for another reason: ${rejections[0]?.message}`;
  return [error("invalid-example-reason", message, { file })];
}

/** The input grammar is strict by construction; hand-written validators are tried on damaged inputs. */
export async function strictValidators({ jury, validators, tests }: TestData): Promise<Diagnostic[]> {
  const [first] = validators.all;
  if (!first) return [warning("no-validator", "no validator checks the inputs; add one under validators/")];
  if (validators.all.some(({ isGrammar }) => isGrammar)) return [];
  const { name, input: content, group } = tests.reduce((a, b) => (b.input.size < a.input.size ? b : a));
  if (content.size === 0 || content.size > MAX_PROBE_BYTES) return [];
  // The solutions start first, since damaging a large input keeps this process busy.
  await setImmediate();
  const text = readFileSync(content.location, "latin1");
  const probes = new Map(
    Object.entries(DAMAGE)
      .reverse()
      .map(([what, damage]) => [damage(text), what]),
  );
  const accepted = await Promise.all(
    [...probes].reverse().map(async ([damaged, what]) => {
      const result = await validators.validate(
        jury.services.cache.blobs.put(Buffer.from(damaged, "latin1")),
        validators.groupRules(group),
      );
      return result.kind === "valid" ? [what] : [];
    }),
  );
  if (accepted.flat().length === 0) return [];
  const message = `is lax: it accepts ${accepted.flat().join(", and ")} (tried on ${name})`;
  return [warning("lax-validator", message, { file: first.program.path })];
}
