import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** What a checker or interactor knows of the pass that it judges. */
export interface PassFiles {
  /** The test's own. */
  input: Buffer;
  /** The default is 1. */
  pass?: number;
  /** The default is `input`. */
  passInput?: Buffer;
}

/**
 * ICPC's convention gives a program only this pass's input, and a folder that lasts through the passes.
 * So the pass's number and the test's input are kept in that folder.
 */
export function readPass(given: Buffer, folder: string | undefined): PassFiles {
  if (!folder || !existsSync(join(folder, "ojpack-pass"))) return { input: given };
  const pass = Number(readFileSync(join(folder, "ojpack-pass"), "utf8"));
  return { input: readFileSync(join(folder, "ojpack-test")), pass, passInput: given };
}

export function writeNextPass(next: Buffer, { input, pass = 1 }: PassFiles, folder: string | undefined): void {
  if (!folder) throw new Error("nextPass was called, but this judge runs a solution only once");
  writeFileSync(join(folder, "ojpack-pass"), String(pass + 1));
  writeFileSync(join(folder, "ojpack-test"), input);
  writeFileSync(join(folder, "nextpass.in"), next);
}
