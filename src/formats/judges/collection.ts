import type { Problem } from "../../model/problem.ts";

/** A contest whose one settings file describes all its problems. They have no folders of their own. */
export interface Collection {
  title: string;
  problems: { name: string; read(): Problem | undefined }[];
}

export const CENA_FILE = "data/dataconf.xml";

export function isLemonFile(name: string): boolean {
  return /\.cdf$/i.test(name);
}
