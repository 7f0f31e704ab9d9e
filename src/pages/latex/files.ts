import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import type { StatementFile } from "../../model/problem.ts";
import { COPY_ENDING, isInside, MEDIA_TYPES, StatementFiles, UnusableFile } from "../statement/package-files.ts";
import { type LatexOrigin, parseLatex, type TexNode, UnreadableLatex } from "./nodes.ts";

/** The parser's time grows faster than the text. Real statements are under 20 kB. */
const MOST_KILOBYTES = 100;
/** LaTeX takes these, and browsers do not. */
const PRINT_ENDINGS = [".pdf", ".eps", ".mps"];

/** The files that a LaTeX statement names: beside it, or else in the package's folder. None may lie outside the package. */
export class LatexFiles {
  readonly #files: StatementFiles;
  readonly #folder: string;
  #characters = 0;

  constructor(
    private readonly root: string,
    private readonly statement: StatementFile,
    private readonly onLoss: (message: string, place: LatexOrigin) => void,
  ) {
    this.#files = new StatementFiles(root);
    this.#folder = dirname(statement.location);
  }

  parse(source: string, file: string): TexNode[] {
    this.#characters += source.length;
    if (this.#characters > MOST_KILOBYTES * 1024) {
      throw new UnreadableLatex(`a statement holds at most ${MOST_KILOBYTES} kB of LaTeX, \\input included`, { file });
    }
    // The converter keeps these private characters for its own marks.
    return parseLatex(source.replace(/[\ue000-\ue01f]/g, ""), file);
  }

  input(name: string, place: LatexOrigin): TexNode[] {
    const location = this.#find(name, [".tex", ""]);
    const read = (): TexNode[] => this.parse(this.#files.text(location), relative(this.root, location));
    return this.#attempt(`the file ${name}`, place, read) ?? [{ ...place, type: "text", text: "[…]", children: [] }];
  }

  listing(name: string, place: LatexOrigin): string | undefined {
    return this.#attempt(`the file ${name}`, place, () => this.#files.text(this.#find(name, [""])));
  }

  /** Its path from the statement. Where a PDF has a twin in another format, that one is taken. */
  picture(name: string, place: LatexOrigin): string | undefined {
    const endings = Object.keys(MEDIA_TYPES).flatMap((ending) => [ending, ending.toUpperCase()]);
    const isShown = (path: string): boolean => endings.some((ending) => path.endsWith(ending));
    const stem = name.replace(/\.(pdf|eps|mps)$/i, "");
    const location = this.#find(stem, isShown(name) ? [""] : [...endings, ...PRINT_ENDINGS, ""]);
    return this.#attempt(`the picture ${name}`, place, () => {
      this.#files.bytes(location, "pictures");
      const path = relative(this.#folder, location);
      if (isShown(location)) return path;
      if (this.statement.pictureCopies?.[realpathSync(location)]) return path + COPY_ENDING;
      const needsPoppler = /\.pdf$/i.test(path) && !this.statement.pictureCopies;
      const advice = needsPoppler ? "install pdftocairo (Debian, Ubuntu: apt install poppler-utils), or " : "";
      throw new UnusableFile(`cannot be shown in a page; ${advice}save it as ${stem}.svg or ${stem}.png`);
    });
  }

  #find(name: string, endings: string[]): string {
    // BAPCtools runs LaTeX in the contest's folder, so a path may start with the package's name.
    const places = [this.#folder, this.root, dirname(this.root)].flatMap((folder) =>
      endings.map((end) => resolve(folder, name + end)),
    );
    const isFound = (place: string): boolean =>
      isInside(this.root, place) && existsSync(place) && !statSync(place).isDirectory();
    return places.find(isFound) ?? resolve(this.#folder, name);
  }

  #attempt<Value>(subject: string, place: LatexOrigin, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (cause) {
      if (!(cause instanceof UnusableFile)) throw cause;
      this.onLoss(`${subject} ${cause.message}`, place);
      return undefined;
    }
  }
}
