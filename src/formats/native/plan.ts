import type { Origin } from "../../model/diagnostic.ts";
import type { ConstantValues, Group, PlannedTest, StoredText } from "../../model/problem.ts";
import { MAX_TESTS } from "../limits.ts";
import type { Config } from "./config.ts";
import { fillConstants } from "./constants.ts";
import { type EntryTest, fileTests } from "./file-tests.ts";
import { addTestPoints } from "./groups.ts";
import { entryNamer, seedOf, testName } from "./identity.ts";
import type { Programs } from "./programs.ts";
import type { PlanEntry } from "./schema.ts";

/** In characters. Linux allows one argument 128 kB, and `count` and constants multiply what the file itself holds. */
const CALL_LIMITS = { each: 100_000, total: 32_000_000 };

const COMPANIONS = [
  ["answer", "input"],
  ["count", "generate"],
  ["seed", "generate"],
  ["raw", "files"],
] as const;

export function readPlan(
  config: Config,
  programs: Programs,
  groups: Group[],
  constants: ConstantValues,
): PlannedTest[] {
  const { folder, settings, groupOrder, at } = config;
  const plan = new Map<string, PlannedTest>();
  const fixedSeeds = new Set(Object.values(settings.tests).flatMap((entries) => entries.map(({ seed }) => seed)));
  let callCharacters = 0;
  for (const group of groups.filter(({ name }) => groupOrder.includes(name))) {
    const visible = { ...constants, ...group.constants };
    const nameOf = entryNamer(group.name, fixedSeeds);
    const own: PlannedTest[] = [];
    for (const [index, entry] of (settings.tests[group.name] ?? []).entries()) {
      const origin = at("tests", group.name, index);
      if (plan.size + own.length + (entry.count ?? 1) > MAX_TESTS) {
        folder.error("too-large", `the plan has more than ${MAX_TESTS} tests`, origin);
        return [];
      }
      const fault = entryFault(entry);
      if (fault) folder.error("invalid-entry", fault, origin);
      const { description, points } = entry;
      for (const data of fault ? [] : expand(entry, origin)) {
        own.push({ ...data, name: testName(group.name, data.name), group: group.name, description, points, origin });
      }
      if (callCharacters > CALL_LIMITS.total) {
        folder.error("too-large", `the generator calls come to more than ${CALL_LIMITS.total} characters`, origin);
        return [];
      }
    }
    for (const test of own) claimName(config, plan, test);
    addTestPoints(config, group, own);

    function expand(entry: PlanEntry, origin: Origin): EntryTest[] {
      if (entry.files !== undefined) return fileTests(folder, entry.files, entry, origin);
      const name = nameOf(entry);
      if (!entry.generate) {
        const answer = entry.answer === undefined ? undefined : inline(entry.answer);
        return [{ name, input: inline(entry.input ?? ""), answer }];
      }
      const command = entry.generate;
      const program = programs.generator(command[0] ?? "", origin);
      const template = fillConstants(folder, command.slice(1), visible, origin, true);
      const length = Math.max(lengthOf(command), lengthOf(template));
      if (length > CALL_LIMITS.each) {
        folder.error("too-large", `the generator call is longer than ${CALL_LIMITS.each} characters`, origin);
        return [];
      }
      callCharacters += (entry.count ?? 1) * length;
      if (!program || callCharacters > CALL_LIMITS.total) return [];
      const repeatsUnseeded = (entry.count ?? 1) > 1 && !template.some((arg) => arg.includes("{{seed}}"));
      return Array.from({ length: entry.count ?? 1 }, (_, index) => {
        const seed = seedOf(group.name, name, entry, index + 1);
        const args = template.map((arg) => arg.replaceAll("{{seed}}", String(seed)));
        return {
          name: entry.count === undefined ? name : `${name}-${index + 1}`,
          input: { kind: "generate", program, args, template, seed, ...(repeatsUnseeded && { repeatsUnseeded }) },
        };
      });
    }
  }
  if (Object.values(settings.tests).every((entries) => entries.length === 0)) {
    folder.error("no-tests", "the plan has no tests", at("tests"));
  }
  return [...plan.values()];
}

function entryFault(entry: PlanEntry): string | undefined {
  const kinds = (["input", "generate", "files"] as const).filter((key) => entry[key] !== undefined);
  const [kind] = kinds;
  if (kind === undefined) return "a test needs input, generate or files";
  if (kinds.length > 1) return `a test has only one of ${kinds.join(" and ")}; start the next with "- "`;
  if (entry.generate?.length === 0) return "generate names no generator";
  const stray = COMPANIONS.find(([key, owner]) => entry[key] !== undefined && owner !== kind);
  return stray && `${stray[0]} goes with ${stray[1]}, not with ${kind}`;
}

/** Names that differ only in letter case would be one file on Windows and macOS. */
function claimName({ folder }: Config, plan: Map<string, PlannedTest>, test: PlannedTest): void {
  const other = plan.get(test.name.toLowerCase());
  if (!other) plan.set(test.name.toLowerCase(), test);
  else {
    const message = `the test ${test.name} clashes with ${other.name} from line ${other.origin.line}; rename one`;
    folder.error("name-clash", message, test.origin);
  }
}

function lengthOf(words: string[]): number {
  return words.reduce((length, word) => length + word.length + 1, 0);
}

function inline(text: string): StoredText {
  return { kind: "inline", text };
}
