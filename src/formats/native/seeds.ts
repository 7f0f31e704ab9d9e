import { safeName } from "../names.ts";

export const MAX_SEED = 2 ** 31 - 1;

/** What an entry's `seed` says: its first seed, or the group and name that its seeds follow from. */
export type FixedSeed = { first: number } | { group: string; name: string };

export function parseSeed(written: string): FixedSeed {
  if (/^-?[\d.]+$/.test(written)) return { first: Number(written) };
  const [group = "", ...rest] = written.split("/");
  return { group, name: rest.join("/") };
}

export function isSeed(written: string): boolean {
  const seed = parseSeed(written);
  if ("first" in seed) return Number.isInteger(seed.first) && seed.first >= 0 && seed.first <= MAX_SEED;
  return written.length <= 201 && [seed.group, seed.name || "any"].every((part) => safeName(part) === part);
}
