import type { Validator } from "../../judge/jury/validator.ts";
import type { Candidate } from "./candidate.ts";
import type { SearchRunner } from "./runner.ts";

/** "guided" and "second guide": small and medium inputs that follow a program's runs. */
export type Scale = "small" | "medium" | "large" | "guided" | "second guide";

/** Makes inputs that may be valid, in an order that follows from a seed alone. */
export interface InputMaker {
  scale: Scale;
  /** The grammar that draws them, if one does. */
  author?: Validator;
  /** Every validator has accepted its inputs. */
  isValidated?: boolean;
  /** Work before the first batch, which says nothing about what a batch costs. */
  open?(): Promise<unknown>;
  /** Opening it may take seconds. */
  compiles?: boolean;
  /** A batch, in files of the runner. Empty once it has no more to give. It has about `wanted` inputs. */
  next(runner: SearchRunner, wanted: number): Promise<Candidate[]>;
}

/** Below this size, starting a program costs more than the input does. */
export const SMALL_BYTES = 4096;
export const LARGEST_SEED = 2 ** 31 - 1;
