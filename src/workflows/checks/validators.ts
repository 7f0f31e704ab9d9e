import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { InvalidExample } from "../../model/problem.ts";
import type { Data } from "../data/prepare.ts";
import type { Gate } from "../data/validation.ts";
import type { Workshop } from "../workshop.ts";

const MAX_PROBE_BYTES = 16 * 2 ** 20;

/** Damage that no problem's input format allows. */
const DAMAGE: Record<string, (input: string) => string> = {
  "an empty file": () => "",
  "junk after the input": (input) => `${input}\x01junk ?? -1 \x7f\n`,
  "a huge negative number in place of the first": (input) =>
    /^\d+\s/.test(input) ? input.replace(/^\d+/, `-${"9".repeat(30)}`) : "",
};

export async function invalidExamples(workshop: Workshop, { gate }: Data): Promise<Diagnostic[]> {
  if (gate.validators.length < workshop.problem.validators.length) return [];
  const found = await Promise.all(
    workshop.problem.invalidExamples.map((example) => tryExample(workshop, gate, example)),
  );
  return found.flat();
}

async function tryExample({ engine }: Workshop, gate: Gate, example: InvalidExample): Promise<Diagnostic[]> {
  const { path: file, location, group, reason, validatorArgs } = example;
  const content = engine.cache.files.find(location);
  if (!content) return [error("bad-test-file", "is not a file", { file })];
  const rules = { ...gate.rules(group), validatorArgs };
  const results = await Promise.all(gate.validators.map((validator) => gate.ask(validator, content, rules)));
  const objections = results.filter((result) => result.kind !== "valid");
  const broken = objections.find(({ kind }) => kind === "broken");
  if (broken) return [error("validator-failed", `failed on ${file}: ${broken.message}`, { file: broken.validator })];
  if (objections.length === 0)
    return [error("invalid-example-accepted", "must be rejected, but no validator does", { file })];
  if (!reason || objections.some(({ message }) => message.includes(reason))) return [];
  const message = `must be rejected for "${reason}", but is rejected for another reason: ${objections[0]?.message}`;
  return [error("invalid-example-reason", message, { file })];
}

/** The input grammar is strict by construction; hand-written validators are tried on damaged inputs. */
export async function strictValidators({ engine }: Workshop, { gate, inputs }: Data): Promise<Diagnostic[]> {
  const [first] = gate.validators;
  if (!first) return [warning("no-validator", "no validator checks the inputs; add one under validators/")];
  if (gate.validators.some(({ tool }) => tool.executable.isModule)) return [];
  const { name, content, group } = inputs.reduce((a, b) => (b.content.size < a.content.size ? b : a));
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
      const result = await gate.examine(engine.cache.blobs.put(Buffer.from(damaged, "latin1")), gate.rules(group));
      return result.kind === "valid" ? [what] : [];
    }),
  );
  if (accepted.flat().length === 0) return [];
  const message = `is lax: it accepts ${accepted.flat().join(", and ")} (tried on ${name})`;
  return [warning("lax-validator", message, { file: first.program.path })];
}
