import { fingerprints } from "./fingerprints.ts";
import { type Fingerprinted, type LineRange, matchingLines } from "./matches.ts";
import { normalize } from "./normalize.ts";

export interface Source {
  path: string;
  /** A language's id, such as `cpp`. */
  language: string;
  text: string;
  /** Two files of one owner are never a pair. */
  owner?: string | undefined;
}

export interface SimilarPair {
  paths: [string, string];
  /** From 0 to 1: how much of the smaller program is in the other. */
  similarity: number;
  /** Found on demand, since few pairs are ever shown. */
  matches(): [LineRange, LineRange][];
}

interface Program extends Fingerprinted {
  path: string;
  owner: string | number;
  /** Its distinct fingerprints, without those that most of the class has. */
  evidence: Fingerprint[];
  weight: number;
}

interface Fingerprint {
  programs: Program[];
  /** 1 if one or two owners have this fingerprint. The more owners have it, the lower the weight. */
  weight: number;
}

const MIN_SIMILARITY = 0.45;
/** Programs that share less weight than this may be alike only because they solve the same problem. */
const MIN_SHARED = 30;
/** The search from one program visits about this many entries of the index. */
const SEARCH_STEPS = 4000;
/**
 * 300 copies of one source would make 44,850 pairs. So once a program has this many pairs, it is paired only with
 * programs that have none yet.
 */
const MOST_PAIRS = 10;

/** The suspect pairs among the submissions to one problem, most alike first. */
export function findSimilar(sources: Source[]): SimilarPair[] {
  const programs = sources.map(readProgram);
  const index = weighFingerprints(programs);
  const isEvidence = (hash: number) => Boolean(index.get(hash)?.weight);
  const pairs: SimilarPair[] = [];
  const paired = new Set<Program>();
  for (const program of programs) {
    const own = new Set(program.evidence);
    const before = pairs.length;
    for (const other of candidates(program)) {
      if (pairs.length - before >= MOST_PAIRS && paired.has(other)) continue;
      const shared = totalWeight(other.evidence.filter((print) => own.has(print)));
      const similarity = shared / program.weight;
      if (shared < MIN_SHARED || similarity < MIN_SIMILARITY) continue;
      paired.add(program).add(other);
      const [left, right] = program.path < other.path ? [program, other] : [other, program];
      pairs.push({
        paths: [left.path, right.path],
        similarity: Math.round(similarity * 1000) / 1000,
        matches: () => matchingLines(left, right, isEvidence),
      });
    }
  }
  return pairs.sort((a, b) => b.similarity - a.similarity || (a.paths.join("\0") < b.paths.join("\0") ? -1 : 1));
}

function readProgram({ path, language, text, owner }: Source, position: number): Program {
  const tokens = normalize(text, language);
  return {
    path,
    owner: owner ?? position,
    hashes: fingerprints(tokens),
    lines: tokens.map(({ line }) => line),
    evidence: [],
    weight: 0,
  };
}

/** Indexes the fingerprints, and gives each program its evidence and weight. */
function weighFingerprints(programs: Program[]): Map<number, Fingerprint> {
  const index = new Map<number, Fingerprint>();
  for (const program of programs) {
    for (const hash of new Set(program.hashes)) {
      const known = index.get(hash);
      if (known) known.programs.push(program);
      else index.set(hash, { programs: [program], weight: 0 });
    }
  }
  const classSize = countOwners(programs);
  for (const print of index.values()) {
    print.weight = rarity(countOwners(print.programs), classSize);
    if (print.weight === 0) continue;
    for (const program of print.programs) program.evidence.push(print);
  }
  for (const program of programs) program.weight = totalWeight(program.evidence);
  return index;
}

function rarity(owners: number, classSize: number): number {
  if (owners <= 2) return 1;
  // Three of five programs may well be copies, so a fingerprint counts as common only above 60% of the class.
  if (owners > classSize * 0.6) return 0;
  return Math.log(classSize / (owners - 1)) / Math.log(classSize);
}

/**
 * The larger programs that have many of this one's rarest shared fingerprints, those with most first.
 * The work for one program is bounded, so that a class costs linear time.
 */
function candidates(program: Program): Program[] {
  const rarestFirst = program.evidence
    .filter(({ programs }) => programs.length > 1)
    .sort((a, b) => a.programs.length - b.programs.length);
  const hits = new Map<Program, number>();
  let steps = 0;
  let unsearched = totalWeight(rarestFirst);
  const needed = Math.max(MIN_SHARED, program.weight * MIN_SIMILARITY);
  for (const { programs, weight } of rarestFirst) {
    // A program that has not been found yet can no longer share enough weight.
    if (unsearched < needed || steps > SEARCH_STEPS) break;
    for (const other of programs) hits.set(other, (hits.get(other) ?? 0) + weight);
    steps += programs.length;
    unsearched -= weight;
  }
  return [...hits]
    .filter(
      ([other, weight]) =>
        weight + unsearched + 1e-9 >= needed && other.owner !== program.owner && isLarger(other, program),
    )
    .sort(([, a], [, b]) => b - a)
    .map(([other]) => other);
}

function isLarger(a: Program, b: Program): boolean {
  return a.weight === b.weight ? a.path > b.path : a.weight > b.weight;
}

function countOwners(programs: Program[]): number {
  return new Set(programs.map(({ owner }) => owner)).size;
}

function totalWeight(prints: Fingerprint[]): number {
  return prints.reduce((sum, { weight }) => sum + weight, 0);
}
