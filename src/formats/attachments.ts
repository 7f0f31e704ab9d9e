import { isLeftover } from "../model/file-kinds.ts";
import type { Attachment } from "../model/problem.ts";
import type { PackageFolder } from "./package-folder.ts";

/** An editor's backup file may hold anything, so it is never given to contestants. */
export function readAttachments(folder: PackageFolder): Attachment[] {
  return folder
    .files("attachments", (name) => !isLeftover(name))
    .filter(({ path }) => !path.split("/").some(isLeftover))
    .map(({ path, target }) => ({ path: path.slice("attachments/".length), location: target }));
}
