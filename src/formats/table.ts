import { existsSync } from "node:fs";
import { join } from "node:path";
import type { StageResult } from "../model/diagnostic.ts";
import type { ExportOptions } from "../model/options.ts";
import type { ExportBundle, ExportServices, PackedProblem } from "../model/packed.ts";
import type { Problem } from "../model/problem.ts";
import type { Extras } from "./extras.ts";
import { isXmlFile } from "./fps/detect.ts";
import { asCollection, CENA_FILE, type Collection, isLemonContest } from "./judges/collection.ts";
import type { ContestLimits } from "./native/schema.ts";
import type { PackageFolder, ReadOptions } from "./package-folder.ts";

export interface Format {
  /** The name that the `export` command takes. */
  id?: ExportOptions["format"];
  reader?: FormatReader;
  collectionReader?: CollectionReader;
  writer?: Writer;
}

export type ProblemKind = "graders" | "passes" | "output-only";

export interface Writer {
  write(problem: PackedProblem, services: ExportServices): Promise<ExportBundle>;
  /** It sorts solutions into folders by their verdicts. */
  sortsSolutions?: boolean;
  /** It carries each language's factors for time and memory. */
  hasFactors?: boolean;
  /** It can be given a problem of these kinds. */
  carries?: ProblemKind[];
  /** It obeys `usesJudgeComparison`. The judge then goes line by line, and ignores spaces at a line's end. */
  offersJudgeComparison?: boolean;
  /** The format has no place for attachments, so they go into a folder beside the export. */
  lacksAttachments?: boolean;
}

export interface FormatReader {
  name: string;
  /** Whether it is worked on in place, can be imported, or both. */
  use: "in-place" | "import" | "both";
  detect(facts: FolderFacts): boolean;
  read(folder: PackageFolder, contestLimits?: ContestLimits): Promise<Problem | undefined>;
  /** For `import`: what the package holds beyond its problem. */
  extras?(folder: PackageFolder, problem: Problem): Promise<Extras>;
}

/** For a format in which one file describes several problems. */
interface CollectionReader {
  detect(location: string): boolean;
  read(location: string, options: ReadOptions): Promise<StageResult<Collection>>;
}

interface FolderFacts {
  holds(path: string): boolean;
  /** The top-level keys of problem.yaml. Undefined where it is not valid YAML. */
  keys?: string[];
}

const ICPC_FOLDERS = ["data/secret", "data/sample", "submissions/accepted", "problem_statement"];
const FOREIGN_SIGNS = ["problem.xml", "data", "submissions", "problem_statement", "input_validators", "testdata"];

const NATIVE: FormatReader = {
  name: "native package",
  use: "in-place",
  detect: ({ keys }) => keys?.includes("tests") === true,
  read: async (folder, limits) => (await import("./native/read.ts")).readNative(folder, limits),
};

/** The first that detects a folder reads it. Each reader and writer is loaded only when it is needed. */
export const FORMATS: Format[] = [
  { reader: NATIVE },
  {
    reader: {
      name: "Polygon package",
      use: "both",
      detect: (facts) =>
        facts.holds("problem.xml") && (!facts.holds("problem.yaml") || (facts.keys !== undefined && !isIcpc(facts))),
      read: async (folder) => (await import("./polygon/read.ts")).readPolygon(folder),
      extras: async (folder, problem) => (await import("./polygon/read.ts")).polygonExtras(folder, problem),
    },
    id: "polygon",
    writer: {
      write: async (...given) => (await import("./polygon/write.ts")).writePolygon(...given),
      carries: ["passes"],
      sortsSolutions: true,
    },
  },
  {
    id: "icpc",
    writer: {
      write: async (...given) => (await import("./icpc/write.ts")).writeIcpc(...given),
      sortsSolutions: true,
      carries: ["graders", "passes", "output-only"],
    },
    reader: {
      name: "ICPC package",
      use: "both",
      detect: isIcpc,
      read: async (folder) => (await import("./icpc/read.ts")).readIcpc(folder),
      extras: async (folder) => (await import("./icpc/extras.ts")).icpcExtras(folder),
    },
  },
  {
    id: "kattis",
    writer: {
      write: async (...given) => (await import("./icpc/write.ts")).writeKattis(...given),
      carries: ["graders"],
      sortsSolutions: true,
    },
  },
  {
    id: "domjudge",
    writer: {
      write: async (...given) => (await import("./domjudge/write.ts")).writeDomjudge(...given),
      carries: ["passes"],
      sortsSolutions: true,
    },
  },
  {
    id: "hydro",
    reader: {
      name: "Hydro problem",
      use: "both",
      // Hydro has a problem.yaml of its own kind.
      detect: ({ holds, keys }) =>
        holds("testdata/config.yaml") ||
        (holds("problem.yaml") ? holds("testdata") && !!keys?.includes("title") : holds("config.yaml")),
      read: async (folder) => (await import("./hydro/read.ts")).readHydro(folder),
      extras: async (folder, problem) => (await import("./hydro/read.ts")).hydroExtras(folder, problem),
    },
    writer: {
      write: async (...given) => (await import("./hydro/write.ts")).writeHydro(...given),
      offersJudgeComparison: true,
      hasFactors: true,
      carries: ["graders"],
    },
  },
  {
    id: "fps",
    collectionReader: {
      detect: isXmlFile,
      read: async (...given) => (await import("./fps/collection.ts")).readFps(...given),
    },
    writer: {
      write: async (...given) => (await import("./fps/write.ts")).writeFps(...given),
      offersJudgeComparison: true,
      lacksAttachments: true,
    },
  },
  {
    id: "luogu",
    reader: {
      name: "Luogu problem",
      use: "both",
      detect: ({ holds }) => holds("config.yml") && !holds("problem.yaml"),
      read: async (folder) => (await import("./luogu/read.ts")).readLuogu(folder),
    },
    writer: {
      write: async (...given) => (await import("./luogu/write.ts")).writeLuogu(...given),
      offersJudgeComparison: true,
      lacksAttachments: true,
    },
  },
  {
    id: "cms",
    writer: {
      write: async (...given) => (await import("./cms/write.ts")).writeCms(...given),
      carries: ["graders", "output-only"],
    },
  },
  {
    reader: {
      name: "UOJ problem",
      use: "both",
      detect: ({ holds }) => holds("problem.conf") && !holds("problem.yaml"),
      read: async (folder) => (await import("./uoj/read.ts")).readUoj(folder),
    },
  },
  {
    reader: {
      name: "SYZOJ problem",
      use: "both",
      detect: ({ holds }) => holds("data.yml") && !holds("problem.yaml"),
      read: async (folder, limits) => (await import("./syzoj/read.ts")).readSyzoj(folder, limits),
    },
  },
  {
    collectionReader: {
      detect: isLemonContest,
      read: async (root) => asCollection(root, (await import("./lemon/read.ts")).readLemon),
    },
  },
  {
    collectionReader: {
      detect: (root) => existsSync(join(root, CENA_FILE)),
      read: async (root) => asCollection(root, (await import("./cena/read.ts")).readCena),
    },
  },
  {
    reader: {
      name: "folder of tests",
      use: "import",
      detect: ({ holds }) => !holds("problem.yaml"),
      read: async (folder) => (await import("./plain/read.ts")).readPlain(folder),
    },
  },
];

export const COLLECTION_READERS = FORMATS.flatMap(({ collectionReader }) => collectionReader ?? []);

/** If no format is detected, the native reader is used, and it reports what is wrong with problem.yaml. */
export async function readerOf(folder: PackageFolder): Promise<FormatReader> {
  const holds = (path: string): boolean => existsSync(join(folder.root, path));
  // The usual case, which needs no second look at problem.yaml.
  if (holds("problem.yaml") && holds("solutions") && !FOREIGN_SIGNS.some(holds)) return NATIVE;
  const facts = { holds, keys: await topLevelKeys(folder) };
  return FORMATS.find(({ reader }) => reader?.detect(facts))?.reader ?? NATIVE;
}

function isIcpc({ holds, keys = [] }: FolderFacts): boolean {
  return keys.includes("problem_format_version") || keys.includes("validation") || ICPC_FOLDERS.some(holds);
}

async function topLevelKeys(folder: PackageFolder): Promise<string[] | undefined> {
  const text = folder.text("problem.yaml");
  if (!text) return [];
  const { keys } = await folder.memo(["keys", text], async () => {
    const { lines, diagnostics } = (await import("./yaml/parse.ts")).parseYaml(text, "problem.yaml");
    const names = Object.keys(lines).map((place) => place.split("/")[1] ?? "");
    return { keys: diagnostics.length === 0 ? [...new Set(names)] : undefined };
  });
  return keys;
}
