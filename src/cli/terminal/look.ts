import type { ShownVerdict } from "../../model/judgement.ts";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  magenta: [35, 39],
  cyan: [36, 39],
};
export type Colour = keyof typeof CODES;

export const VERDICT_COLOURS: Record<ShownVerdict, Colour> = {
  AC: "green",
  WA: "red",
  partial: "yellow",
  TLE: "yellow",
  MLE: "magenta",
  OLE: "magenta",
  RE: "cyan",
  CE: "cyan",
  JE: "red",
};

/** What a stream can show. */
export interface Look {
  /** A terminal, not a pipe or a file. */
  live: boolean;
  columns: number;
  paint(colour: Colour, text: string): string;
}

export function lookOf(stream: NodeJS.WriteStream): Look {
  const live = stream.isTTY === true && process.env.TERM !== "dumb";
  const coloured = live && !process.env.NO_COLOR;
  return {
    live,
    columns: (live && stream.columns) || 160,
    paint: (colour, text) => (coloured && text ? `\x1b[${CODES[colour][0]}m${text}\x1b[${CODES[colour][1]}m` : text),
  };
}

export function paintVerdict(look: Look, verdict: ShownVerdict): string {
  return look.paint(VERDICT_COLOURS[verdict], verdict);
}

export function mark(look: Look, good: boolean | "partial"): string {
  if (good === "partial") return look.live ? look.paint("yellow", "◐") : "part";
  if (!look.live) return good ? "ok" : "FAIL";
  return good ? look.paint("green", "✓") : look.paint("red", "✗");
}
