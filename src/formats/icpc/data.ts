import type { Origin } from "../../model/diagnostic.ts";
import { isClutter } from "../../model/file-kinds.ts";
import type { Entry } from "../package-folder.ts";
import { type IcpcPackage, loadDocument } from "./config.ts";
import type { Documents } from "./schemas.ts";

export type DataSettings = Documents["data"];

/** A folder under data/. */
export interface DataFolder {
  /** Its path from data/; "" for data/ itself. */
  name: string;
  /** What its own settings file says; unset where it has none. */
  own?: DataSettings;
  /** With what it inherits. */
  settings: DataSettings;
  origin: Origin;
  children: (DataFolder | DataCase)[];
}

export interface DataCase {
  /** Its path from data/, without the ending. */
  name: string;
  input: Entry;
  answer?: Entry;
  settings: DataSettings;
  description?: string;
  /** Where its settings were last changed. */
  origin: Origin;
}

const SETTINGS_FILES = ["test_group.yaml", "testdata.yaml"];
/** The last two mark a sample that is only shown. */
const INPUT_ENDINGS = ["in", "in.statement", "interaction"];

/** Reads data/ and those of its subfolders that are `wanted`, in that order. */
export async function readData(config: IcpcPackage, wanted: string[]): Promise<DataFolder> {
  const root = await readSettings(config, "data", { settings: {}, origin: { file: "problem.yaml" } });
  for (const name of wanted) {
    if (config.folder.find(`data/${name}`)?.isFolder)
      root.children.push(await readFolder(config, `data/${name}`, root));
  }
  return root;
}

export function isFolder(node: DataFolder | DataCase): node is DataFolder {
  return "children" in node;
}

export function casesIn(folder: DataFolder): DataCase[] {
  return folder.children.flatMap((child) => (isFolder(child) ? casesIn(child) : child));
}

export function foldersIn(folder: DataFolder): DataFolder[] {
  return [folder, ...folder.children.filter(isFolder).flatMap(foldersIn)];
}

async function readFolder(config: IcpcPackage, path: string, parent: DataFolder): Promise<DataFolder> {
  const { folder, version } = config;
  const self = await readSettings(config, path, parent);
  const entries = new Map(
    folder
      .descend(path, (name) => /^[^.]*$|\.(in|ans|yaml|files)$/i.test(name) && !isClutter(name))
      .map((entry) => [entry.name, entry]),
  );
  for (const entry of entries.values()) {
    const [, stem = "", ending] = /^(.+)\.(in|ans|files)$/i.exec(entry.name) ?? [];
    const where = { file: entry.path };
    if (ending === "files")
      folder.error("unsupported", "tests that bring files for the solution cannot be judged", where);
    else if (entry.isFolder) self.children.push(await readFolder(config, entry.path, self));
    else if (ending === "in")
      self.children.push(await readCase(config, self, entry, (end) => entries.get(`${stem}.${end}`)));
    else if (ending && ending !== "ans")
      folder.error("invalid-name", `the ending must be .${ending.toLowerCase()}`, where);
    else if (ending && !INPUT_ENDINGS.some((end) => entries.has(`${stem}.${end}`)))
      folder.error("missing-file", `its input ${stem}.in is missing`, where);
  }
  // Legacy judges sort file names, ending and all; later versions sort the tests' names.
  if (version !== "legacy") self.children.sort((a, b) => (a.name < b.name ? -1 : 1));
  return self;
}

async function readSettings(
  { folder, constants }: IcpcPackage,
  path: string,
  parent: Pick<DataFolder, "settings" | "origin">,
): Promise<DataFolder> {
  const file = SETTINGS_FILES.map((name) => `${path}/${name}`).find((each) => folder.find(each));
  const own = file === undefined ? undefined : (await loadDocument(folder, "data", file, constants)).value;
  const origin = file === undefined ? parent.origin : { file };
  return { name: path.slice("data/".length), own, settings: { ...parent.settings, ...own }, origin, children: [] };
}

async function readCase(
  { folder, version }: IcpcPackage,
  parent: DataFolder,
  input: Entry,
  beside: (ending: string) => Entry | undefined,
): Promise<DataCase> {
  const yaml = version === "legacy" ? undefined : beside("yaml");
  const own = yaml && (await loadDocument(folder, "data", yaml.path)).value;
  const note = beside("desc");
  return {
    name: input.path.slice("data/".length, -".in".length),
    input,
    answer: beside("ans"),
    settings: own ? { ...parent.settings, ...own } : parent.settings,
    description: own?.description ?? (note && (folder.bytes(note.path)?.toString().trim() || undefined)),
    origin: yaml ? { file: yaml.path } : parent.origin,
  };
}
