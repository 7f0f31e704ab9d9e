import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { bapctools } from "./bapctools.ts";
import { pisek } from "./pisek.ts";
import { problemtools } from "./problemtools.ts";
import { rbx } from "./rbx.ts";
import { taskMaker } from "./task-maker.ts";
import type { Tool } from "./tool.ts";

/** The first runs to its end, and is never far behind. The likely fastest follow, so that the others can be stopped early. */
const PEERS = [problemtools, taskMaker, pisek, bapctools, rbx];

export function peersOnPath(): Tool[] {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return PEERS.filter(({ name }) => folders.some((folder) => existsSync(join(folder, name))));
}
