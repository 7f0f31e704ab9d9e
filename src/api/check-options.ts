// Callers may be plain JavaScript, and a misspelt limit that was ignored would give wrong verdicts.
import { Refusal } from "../model/diagnostic.ts";
import { EXPORT_FORMATS } from "../model/options.ts";

type Rule = { wanted: string; fits(value: unknown): boolean; isRequired?: boolean };
type Rules = Record<string, Rule>;

const ofType = (type: string): Rule => ({ wanted: `a ${type}`, fits: (value) => typeof value === type });
const oneOf = (...choices: string[]): Rule => ({
  wanted: choices.join(", "),
  fits: (value) => choices.includes(value as string),
});
const required = (rule: Rule): Rule => ({ ...rule, isRequired: true });
const number = (low: number, high: number, kind = "number"): Rule => ({
  wanted: `a ${kind} from ${low} to ${high}`,
  fits: (value) => typeof value === "number" && value >= low && value <= high && (kind === "number" || value % 1 === 0),
});

const [text, flag] = [ofType("string"), ofType("boolean")];
const texts: Rule = { wanted: "a list of strings", fits: (value) => Array.isArray(value) && value.every(text.fits) };
const amount = number(1, 2 ** 53, "whole number");
const seed = number(0, 2 ** 32 - 1, "whole number");

const ENGINE: Rules = {
  jobs: number(1, 1024, "whole number"),
  sandbox: oneOf("required", "auto", "off"),
  cacheFolder: text,
};

const EVERY_CALL: Rules = {
  package: text,
  signal: { wanted: "an AbortSignal", fits: (value) => value instanceof AbortSignal },
  onEvent: ofType("function"),
  timeLimitMs: amount,
  memoryLimitKiB: amount,
  timeScale: number(0.1, 100),
  encoding: { wanted: "the name of an encoding, such as gbk", fits: isEncoding },
  sanitize: flag,
  startProcesses: flag,
  out: text,
};

const CALLS = {
  build: {
    check: flag,
    strict: flag,
    force: flag,
    retime: flag,
    all: flag,
    report: flag,
    solutions: texts,
    tests: texts,
  },
  judge: {
    paths: required(texts),
    tests: texts,
    all: flag,
    report: flag,
    csv: text,
    ranking: text,
    feedback: text,
    feedbackSecrets: flag,
    similar: flag,
    only: texts,
  },
  stress: { file: required(text), timeMs: amount, seed, save: flag, against: text, generator: text, group: text },
  audit: { timeMs: amount, seed, fix: flag, maxTests: number(1, 1000, "whole number"), maxBytes: amount, report: flag },
  statement: { pdf: flag },
  exportPackage: {
    format: required(oneOf(...EXPORT_FORMATS)),
    passFail: flag,
    standardStreams: flag,
    judgeComparison: flag,
    language: text,
  },
  importPackage: { source: required(text), directory: required(text), passFail: flag },
} satisfies Record<string, Rules>;

export function checkEngineOptions(options: object): void {
  check("openEngine", ENGINE, options);
}

export function checkCallOptions(call: keyof typeof CALLS, options: object): void {
  check(call, { ...EVERY_CALL, ...CALLS[call] }, options);
}

export function isEncoding(name: unknown): boolean {
  try {
    return new TextDecoder(name as string).encoding !== "";
  } catch {
    return false;
  }
}

function check(call: string, rules: Rules, options: object): void {
  const given = new Map(Object.entries(options).filter(([, value]) => value !== undefined));
  const unknown = [...given.keys()].find((name) => !Object.hasOwn(rules, name));
  if (unknown)
    throw new Refusal("usage", `${call} has no option "${unknown}"; it has ${Object.keys(rules).join(", ")}`);
  for (const [name, { wanted, fits, isRequired }] of Object.entries(rules)) {
    if (given.has(name) ? !fits(given.get(name)) : isRequired)
      throw new Refusal("usage", `"${name}" of ${call} must be ${wanted}`);
  }
}
