import { constants } from "node:fs";

/** How to copy a file to a new name. Without EXCL, Node truncates the copy, which ext4 then writes to disk at once. */
export const NEW_COPY = constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE;
