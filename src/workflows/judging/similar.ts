import { readFileSync, statSync } from "node:fs";
import type { ComparedFile, ComparedPair } from "../../model/report.ts";
import { findSimilar } from "../../similarity/find-similar.ts";
import type { JudgedProblem } from "./judge-files.ts";

/** No hand-written source is larger. */
const MAX_SOURCE_BYTES = 2 ** 20;

/** The pairs of one problem's submissions that may be copies. One contestant's files are never a pair. */
export function compareSubmissions({ files, submissions }: JudgedProblem, encoding = "utf-8"): ComparedPair[] {
  const locations = new Map(files.map(({ path, location, outputs }) => [path, outputs ? undefined : location]));
  const sources = submissions.flatMap(({ path, language = "", contestant: owner }) => {
    const location = locations.get(path);
    if (!location) return [];
    const stats = statSync(location);
    if (!stats.isFile() || stats.size > MAX_SOURCE_BYTES) return [];
    return { path, language, owner, text: new TextDecoder(encoding).decode(readFileSync(location)) };
  });
  const texts = new Map(sources.map(({ path, text }) => [path, text]));
  return findSimilar(sources).map(({ paths, similarity, matches }) => {
    const side = (index: 0 | 1): ComparedFile => ({
      path: paths[index],
      text: texts.get(paths[index]) ?? "",
      get ranges() {
        return matches().map((match): [number, number] => [match[index].first, match[index].last]);
      },
    });
    return { similarity, files: [side(0), side(1)] };
  });
}
