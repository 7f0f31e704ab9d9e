import type { Scratch } from "../../cache/scratch.ts";
import { isOutputFile } from "../judging/output-files.ts";
import { filesIn, type HandedIn, HIDDEN, type SubmissionReader } from "../judging/submissions.ts";
import { ARCHIVE, type ProblemNames } from "./names.ts";

/** A zip of the class may hold a zip for each contestant. */
const MOST_NESTED = 2;
const LIMITS = { bytes: 2 ** 30, entries: 100_000 };

/** Turns each zip into a folder. One that cannot be unpacked keeps the reason as its fault. */
export async function unpackZips(
  entries: HandedIn[],
  tools: { reader: SubmissionReader; scratch: Scratch; problems: ProblemNames; encoding?: string },
  nested = 0,
): Promise<HandedIn[]> {
  const unpack = async (entry: HandedIn): Promise<HandedIn> => {
    if (entry.children) return { ...entry, children: await unpackZips(entry.children, tools, nested) };
    if (entry.fault || !ARCHIVE.test(entry.name)) return entry;
    if (!/\.zip$/i.test(entry.name)) return { ...entry, fault: "only zips are opened; unpack it, and judge again" };
    if (nested === MOST_NESTED)
      return { ...entry, fault: `lies inside ${MOST_NESTED} other zips; unpack it, and judge again` };
    const folder = tools.scratch.path();
    const { unpackZip } = await import("../../formats/zip/unpack.ts");
    const { root, diagnostics } = await unpackZip(entry.location, folder, {
      ...LIMITS,
      encoding: tools.encoding ?? "gbk",
    });
    if (!root) return { ...entry, fault: diagnostics[0]?.message };
    const children = withoutWrapper(tools.reader.readFolder(entry.path, Buffer.from(folder)), tools.problems);
    const name = holdsOutputsOf(entry.name.slice(0, -4), children, tools.problems)
      ? entry.name.slice(0, -4)
      : entry.name;
    return { ...entry, name, children: await unpackZips(children, tools, nested + 1) };
  };
  const unpacked: HandedIn[] = [];
  for (const entry of entries) unpacked.push(await unpack(entry));
  return unpacked;
}

/** PROBLEM.zip with output files stands for the folder PROBLEM. */
function holdsOutputsOf(name: string, entries: HandedIn[], problems: ProblemNames): boolean {
  const problem = problems.whole(name);
  const files = filesIn(entries).filter(({ fault }) => fault !== HIDDEN);
  const isOwn = entries.every((entry) => (problems.whole(entry.name) ?? problem) === problem);
  return problem !== undefined && isOwn && files.length > 0 && files.every(isOutputFile);
}

/** Zipping a folder puts that folder inside the zip. */
function withoutWrapper(entries: HandedIn[], problems: ProblemNames): HandedIn[] {
  const [only, other] = entries.filter(({ fault }) => fault !== HIDDEN);
  return only?.children && !other && !problems.whole(only.name) ? only.children : entries;
}
