import { Random } from "../../../authoring/random/random.ts";
import type { Content } from "../../../model/judgement.ts";
import type { Candidate } from "../candidate.ts";
import { bytesOf, HeldContent } from "../held-content.ts";
import { LARGEST_SEED, SMALL_BYTES } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";
import { type Explored, sizeClass } from "./explorer.ts";
import type { GrammarInputs } from "./grammar-inputs.ts";
import type { Guide } from "./guide.ts";

/** A whole integer, or any one character. */
const UNIT = /(?<!\S)-?\d{1,19}(?!\S)|./gs;
const STARTS = 16;
const EDITS = 5;
const DIGITS = [0, 5, 8, 10, 16, 17, 18];
const MOST_STEPS = 70;
/** If two values are closer than this, random inputs find the boundary between them anyway. */
const LEAST_GAP = 32n;
/** A gap that was halved fewer times than this has run into an invalid input. */
const FEWEST_STEPS = 5;

/** An input with the reference's answer. */
interface Answered extends Explored {
  text: string;
  answer: Content;
}

/** Two inputs on either side of a boundary. */
interface Gap {
  near: Answered;
  far: Answered;
  sideOf(one: Answered): string;
  /** How often it has been halved. */
  steps: number;
}

/**
 * Finds two inputs that differ by one in one value and have different answers, by binary search between two inputs that
 * are far apart. This gives, for example, a capacity that is just enough. With large values, random inputs never have
 * that.
 */
export class Boundaries {
  readonly #inputs: GrammarInputs;
  readonly #guide: Guide;
  readonly #random: Random;
  /** Later searches start from these, so that a second value reaches its boundary too. */
  readonly #found: Answered[] = [];

  constructor(inputs: GrammarInputs, guide: Guide, seed: number) {
    this.#inputs = inputs;
    this.#guide = guide;
    this.#random = new Random(seed);
  }

  /** Starts from some of these inputs, or from earlier boundaries. Gives both sides of each boundary that it finds. */
  async near(runner: SearchRunner, explored: Explored[]): Promise<Explored[]> {
    const random = this.#random;
    const usable = explored.filter(({ candidate }) => candidate.input.size <= SMALL_BYTES).flatMap(toAnswered);
    if (usable.length === 0) return [];
    // Rounding goes wrong with the largest values. Among tiny inputs, the longest have the largest values.
    const tiny = usable.filter(({ text }) => sizeClass(text.length) === 0);
    const longest = tiny.sort((a, b) => b.text.length - a.text.length).slice(0, STARTS / 2);
    const sources = [usable, usable, this.#found, longest].filter(({ length }) => length > 0);
    const starts = random.array(STARTS, () => random.pick(random.pick(sources)));
    const gaps = await this.#findGaps(runner, starts);
    // All gaps are halved side by side, since a batch of runs costs little more than one.
    let open = gaps;
    for (let step = 0; step < MOST_STEPS && open.length > 0; step++) {
      const middles = await this.#answer(
        runner,
        open.map(({ near, far }) => withText(runner, near, halfway(near.text, far.text))),
      );
      open = open.filter((gap, place) => {
        const middle = middles[place];
        if (middle) gap[gap.sideOf(middle) === gap.sideOf(gap.near) ? "near" : "far"] = middle;
        if (middle) gap.steps++;
        return middle;
      });
    }
    const closed = gaps.filter(({ steps }) => steps >= FEWEST_STEPS);
    this.#found.push(...closed.flatMap(({ near, far }) => [near, far]));
    return closed.flatMap(({ near, far }) => [toBoundary(near, far, "near"), toBoundary(far, near, "far")]);
  }

  /** For some of the starts, an edit that keeps the shape and changes the answer. */
  async #findGaps(runner: SearchRunner, starts: Answered[]): Promise<Gap[]> {
    const variations = starts.flatMap(({ text }) =>
      this.#random.ints(EDITS, 0, LARGEST_SEED).map((seed) => ({ seed, input: text })),
    );
    const made = await this.#inputs.make(runner, variations);
    const isApart = (edit: Candidate | undefined, place: number): boolean =>
      edit !== undefined &&
      compare(variations[place]?.input ?? "", readText(edit.input)).differences.some(
        ({ gap }) => gap / LEAST_GAP !== 0n,
      );
    const edits = await this.#answer(
      runner,
      made.map((edit, place) => (isApart(edit, place) ? edit : undefined)),
    );
    const gaps = starts.flatMap((near, place): Gap[] => {
      const own = edits.slice(place * EDITS, (place + 1) * EDITS);
      const ways = [kindOf, hashOf].flatMap((sideOf) => {
        const far = own.find((edit) => edit && sideOf(edit) !== sideOf(near));
        return far ? { near, far, sideOf, steps: 0 } : [];
      });
      return ways.slice(0, 1);
    });
    // If every step changes the answer, there is no special boundary to find.
    const nexts = await this.#answer(
      runner,
      gaps.map(({ near, far }) => withText(runner, near, oneStep(near.text, far.text))),
    );
    return gaps.filter(({ near, sideOf }, place) => sideOf === kindOf || nexts[place]?.answer.hash === hashOf(near));
  }

  /** Undefined for an input that is missing or not valid, or on which the guide fails. */
  async #answer(runner: SearchRunner, candidates: (Candidate | undefined)[]): Promise<(Answered | undefined)[]> {
    const valid = new Set(await runner.validAmong(candidates.filter((one) => one !== undefined)));
    const kept = candidates.map((one) => (one && valid.has(one) ? one : undefined));
    const behaviours = await this.#guide.observeAll(runner, kept);
    return kept.map((candidate, place) => {
      const behaviour = behaviours[place];
      return candidate && behaviour && toAnswered({ candidate, behaviour })[0];
    });
  }
}

function kindOf({ behaviour }: Answered): string {
  return behaviour.kind;
}

function hashOf({ answer }: Answered): string {
  return answer.hash;
}

function toAnswered({ candidate, behaviour }: Explored): Answered[] {
  const { answer } = behaviour;
  return answer ? [{ candidate, behaviour, answer, text: readText(candidate.input) }] : [];
}

function withText(runner: SearchRunner, { candidate }: Answered, text: string | undefined): Candidate | undefined {
  if (text === undefined) return undefined;
  const input = new HeldContent(runner.services.cache.blobs, Buffer.from(text, "latin1"));
  return { input, context: candidate.context, origin: "an input at which the answer changes" };
}

function toBoundary({ candidate, behaviour, text }: Answered, other: Answered, side: "near" | "far"): Explored {
  const { kind } = other.behaviour;
  const digits = Math.max(0, ...(text.match(/\d+/g) ?? []).map(({ length }) => length));
  // Larger values give more features, and so are preferred.
  const features = DIGITS.filter((least) => digits >= least).map(
    (least) => `boundary ${behaviour.kind} ${sizeClass(candidate.input.size)} ${least} ${side}`,
  );
  return {
    candidate,
    behaviour: { ...behaviour, features: [...behaviour.features, ...features] },
    nearMissOf: kind === behaviour.kind ? undefined : kind,
  };
}

export function isBoundary({ behaviour }: Explored): boolean {
  return behaviour.features.some((feature) => typeof feature === "string" && feature.startsWith("boundary"));
}

function readText(content: Content): string {
  return bytesOf(content).toString("latin1");
}

/** A text halfway between two texts of the same shape. Undefined if their shapes differ, or they are neighbours. */
export function halfway(from: string, to: string): string | undefined {
  const { units, differences } = compare(from, to);
  const apart = differences.filter(({ gap }) => gap / 2n !== 0n);
  if (apart.length === 0 && differences.length < 2) return undefined;
  for (const { place, gap } of apart) units[place] = String(BigInt(units[place] as string) + gap / 2n);
  for (const { place, other } of apart.length > 0 ? [] : differences.slice(differences.length >> 1))
    units[place] = other;
  return units.join("");
}

/** The first text, with each number that differs moved by one towards the second's. */
function oneStep(from: string, to: string): string {
  const { units, differences } = compare(from, to);
  for (const { place, gap } of differences.filter(({ gap }) => gap !== 0n))
    units[place] = String(BigInt(units[place] as string) + (gap > 0n ? 1n : -1n));
  return units.join("");
}

/** `gap` is 0 where the two units are not both integers. */
function compare(
  from: string,
  to: string,
): { units: string[]; differences: { place: number; other: string; gap: bigint }[] } {
  const [units = [], others = []] = [from, to].map((text) => [...(text.match(UNIT) ?? [])]);
  if (units.length !== others.length) return { units, differences: [] };
  const differences = others.flatMap((other, place) => {
    const own = units[place] as string;
    if (own === other) return [];
    const areIntegers = [own, other].every((unit) => /^(0|-?[1-9]\d*)$/.test(unit));
    return { place, other, gap: areIntegers ? BigInt(other) - BigInt(own) : 0n };
  });
  return { units, differences };
}
