import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../../cache/digest.ts";
import type { FileHashes } from "../../cache/file-hashes.ts";
import { GENERATED_RECORD } from "../data/generated-record.ts";
import { LOCAL_MANIFEST, MANIFEST } from "./manifest.ts";
import type { Survey } from "./survey.ts";
import { DRAFTS } from "./write.ts";

const KEEP_LINE_ENDS = "* -text\n";
/** Git's "union" keeps the lines of both sides, so two people who each add a test get no conflict. */
const ATTRIBUTES = `${KEEP_LINE_ENDS}/${MANIFEST} merge=union\n/${GENERATED_RECORD} merge=union\n`;

/** Writes the hidden files of tests/, and removes what killed builds left. With no `record`, the stored one stays. */
export function updateSideFiles({ folder, localText }: Survey, files: FileHashes, record: string | undefined): void {
  // A build of a read-only package passes as long as its tests are up to date.
  if (!isWritable(folder)) return;
  const holds = (name: string, text: string): boolean => files.find(join(folder, name))?.hash === digest(text);
  const put = (name: string, text: string): void => {
    const draft = join(folder, `${DRAFTS}${process.pid}`);
    writeFileSync(draft, text, { flag: "wx" });
    renameSync(draft, join(folder, name));
  };
  const names = readdirSync(folder);
  for (const name of names.filter((name) => name.startsWith(DRAFTS))) {
    const owner = Number.parseInt(name.slice(DRAFTS.length), 10);
    if (!existsSync(`/proc/${owner}`)) rmSync(join(folder, name), { recursive: true, force: true });
  }
  // Attributes that the setter has changed stay as they are.
  if (!names.includes(".gitattributes") || holds(".gitattributes", KEEP_LINE_ENDS)) put(".gitattributes", ATTRIBUTES);

  if (record === "" && names.includes(GENERATED_RECORD)) rmSync(join(folder, GENERATED_RECORD));
  if (record && !holds(GENERATED_RECORD, record)) put(GENERATED_RECORD, record);

  const local = dirname(LOCAL_MANIFEST);
  if (!names.includes(local)) mkdirSync(join(folder, local), { recursive: true });
  if (!lstatSync(join(folder, local)).isDirectory() || holds(LOCAL_MANIFEST, localText)) return;
  if (!isWritable(join(folder, local))) return;
  put(`${local}/.gitignore`, "*\n");
  put(LOCAL_MANIFEST, localText);
}

export function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
