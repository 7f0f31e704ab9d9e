import type { LatexFiles } from "./files.ts";
import { type LatexOrigin, plainText, type TexNode } from "./nodes.ts";
import { asAddress, GAP, inline, type Piece, text } from "./pieces.ts";

/** The width of the text on a usual page, in each unit. */
const PAGE_WIDTHS: Record<string, number> = { cm: 16, mm: 160, in: 6.3, pt: 455 };

/** Writes pictures, each as wide as it is in print. */
export class Pictures {
  /** The share of the page that `\textwidth` stands for here. */
  #room = 1;

  constructor(
    private readonly files: LatexFiles,
    private readonly onLoss: (message: string, place: LatexOrigin) => void,
  ) {}

  /** For the contents of a minipage or the like. */
  within<Value>(width: TexNode[] | undefined, write: () => Value): Value {
    const outer = this.#room;
    this.#room = this.#shareOf(plainText(width)) ?? outer;
    const value = write();
    this.#room = outer;
    return value;
  }

  /** `\includegraphics`. */
  graphic(options: string, name: string, place: LatexOrigin): Piece[] {
    if (/page *= *(?!1\b)/.test(options)) {
      this.onLoss(`only the first page of ${name} can be shown`, place);
      return text(GAP, {});
    }
    if (/\b(clip|angle)\b/.test(options)) this.onLoss(`the picture ${name} is shown whole and unturned`, place);
    return this.picture(name, this.#shareOf(/width *=([^,]*)/.exec(options)?.[1] ?? ""), "", place);
  }

  picture(name: string, share: number | undefined, caption: string, place: LatexOrigin): Piece[] {
    const path = this.files.picture(name.trim(), place);
    if (!path) return text(GAP, {});
    const percent = Math.round(Number(share) * 100);
    const width = percent > 0 && percent < 100 ? ` "${percent}%"` : "";
    return inline(`![${caption}](${asAddress(path.replaceAll("%", "%25"))}${width})`, {});
  }

  #shareOf(length: string): number | undefined {
    const [, amount, unit = ""] = /^ *([\d.]*) *([a-z]+) *$/.exec(length) ?? [];
    if (/^(text|line|column)width$/.test(unit)) return Number(amount || 1) * this.#room;
    return Number(amount) / (PAGE_WIDTHS[unit] ?? Number.NaN) || undefined;
  }
}
