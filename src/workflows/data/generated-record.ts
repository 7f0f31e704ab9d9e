import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cache } from "../../cache/cache.ts";
import { digest, digestKey } from "../../cache/digest.ts";
import type { Generator } from "../../judge/jury/generator.ts";
import { findLanguage, languageOf } from "../../languages/catalog.ts";
import type { Executable } from "../../languages/executable.ts";
import { Rejection } from "../../languages/rejection.ts";
import { gatherSources } from "../../languages/sources.ts";
import type { Content } from "../../model/judgement.ts";
import type { ConstantValues, PlannedTest, Problem, Program } from "../../model/problem.ts";
import { loadStoredText } from "./stored-text.ts";

/** A file under tests/. Each line is independent and is checked before use, so any merge of two such files is valid. */
export const GENERATED_RECORD = ".generated";
const HEADER =
  '# What each generator call made. It lets "ojpack judge" use these tests without running the generator.\n';

export interface GeneratedTest {
  name: string;
  input: Content;
  givenAnswer?: Content;
}

const LINE = /^(?<key>[0-9a-f]{32}) (?<tests>.+)$/gm;
const TEST = /^(?<name>(?:sample|secret)\/[^/]+):(?<input>[0-9a-f]{64})(?::(?<answer>[0-9a-f]{64}))?$/;

/** Ties the inputs in tests/ to all that the package says about making them. It is the same on every machine. */
export class GeneratedRecord {
  readonly #problem: Problem;
  readonly #cache: Cache;
  readonly #programs = new Map<string, string | undefined>();
  #lines?: Map<string | undefined, string | undefined>;

  constructor(problem: Problem, cache: Cache) {
    this.#problem = problem;
    this.#cache = cache;
  }

  /** The tests that this very call made, if tests/ still holds every one unchanged. */
  find(planned: PlannedTest, constants: ConstantValues): GeneratedTest[] | undefined {
    this.#lines ??= this.#read();
    const listed = this.#lines.size > 0 ? this.#lines.get(this.#keyOf(planned, constants))?.split(" ") : undefined;
    if (!listed) return undefined;
    const tests: GeneratedTest[] = [];
    for (const entry of listed) {
      const { name = "", input: inputHash, answer: answerHash } = TEST.exec(entry)?.groups ?? {};
      const input = this.#load(`${name}.in`, inputHash);
      const givenAnswer = this.#load(`${name}.ans`, answerHash);
      if (!input || (answerHash && !givenAnswer)) return undefined;
      tests.push({ name, input, givenAnswer });
    }
    return tests;
  }

  /** The file's text for all of a package's tests. It is empty where none is generated. */
  format(
    tests: (GeneratedTest & { planned: PlannedTest; constants: ConstantValues; generator?: Generator })[],
  ): string {
    const lines = new Map<PlannedTest, string>();
    for (const { planned, constants, generator, name, input, givenAnswer } of tests) {
      const start = lines.get(planned) ?? this.#keyOf(planned, constants, generator?.program.executable);
      if (start) lines.set(planned, `${start} ${name}:${input.hash}${givenAnswer ? `:${givenAnswer.hash}` : ""}`);
    }
    return lines.size > 0 ? `${HEADER}${[...lines.values()].join("\n")}\n` : "";
  }

  #read(): Map<string | undefined, string | undefined> {
    const file = this.#cache.files.find(join(this.#problem.root, "tests", GENERATED_RECORD));
    const text = file ? readFileSync(file.location, "utf8") : "";
    return new Map([...text.matchAll(LINE)].map(({ groups }) => [groups?.key, groups?.tests]));
  }

  #load(name: string, hash: string | undefined): Content | undefined {
    const location = join(this.#problem.root, "tests", name);
    if (!hash || this.#cache.files.find(location)?.hash !== hash) return undefined;
    const content =
      this.#cache.blobs.find(hash) ??
      loadStoredText(this.#cache, this.#problem, { kind: "file", location, tidy: false });
    return "hash" in content && content.hash === hash ? content : undefined;
  }

  #keyOf({ name, input }: PlannedTest, constants: ConstantValues, compiled?: Executable): string | undefined {
    if (input.kind !== "generate") return undefined;
    const { program, ...call } = input;
    if (!this.#programs.has(program.location))
      this.#programs.set(program.location, this.#digestProgram(program, compiled));
    const sources = this.#programs.get(program.location);
    return sources && digestKey([name, sources, call, constants]);
  }

  /**
   * A hash of the program's sources, the package's files that they pull in, and their compile settings. This needs no
   * toolchain. For a program that ran, the sources are taken as they were compiled, since the files may have changed.
   */
  #digestProgram(program: Program, compiled?: Executable): string | undefined {
    const problem = this.#problem;
    const language = findLanguage(languageOf(program, problem.languages) ?? "", problem.languages);
    if (!language) return undefined;
    try {
      const files =
        compiled?.language === language.id
          ? compiled.compiledFiles
          : gatherSources({ program, role: "tool", problem, language }).files;
      const { timeFactor: _, memoryFactor: __, solutionFlags: ___, ...settings } = problem.languages[language.id] ?? {};
      const hashes = [...files].map(([path, bytes]) => [path, digest(bytes)]);
      return digestKey([{ ...program, location: "" }, language.id, settings, problem.constants, hashes]);
    } catch (cause) {
      if (cause instanceof Rejection) return undefined;
      throw cause;
    }
  }
}
