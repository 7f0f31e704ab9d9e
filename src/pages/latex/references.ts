import type { LatexOrigin } from "./nodes.ts";

/** Numbers for `\ref`. A label may come after its use, so both are marked in the text, and filled in at the end. */
export class References {
  /** What a `\label` here would name. */
  current?: string;
  readonly #counts = new Map<string, number>();
  readonly #labels = new Map<string, string | undefined>();
  readonly #uses: { label: string; place: LatexOrigin }[] = [];

  /** The next number of this kind. */
  count(kind: string): string {
    const number = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, number);
    this.current = String(number);
    return this.current;
  }

  label(name: string, number = this.current): string {
    this.#labels.set(name, number);
    return number ?? "";
  }

  to(label: string, place: LatexOrigin): string {
    return `\ue012${this.#uses.push({ label, place }) - 1}\ue013`;
  }

  fill(markdown: string, onUnknown: (label: string, place: LatexOrigin) => void): string {
    return markdown.replace(/\ue012(\d+)\ue013/g, (_, index) => {
      const use = this.#uses[Number(index)];
      const number = use && this.#labels.get(use.label);
      if (use && !number) onUnknown(use.label, use.place);
      return number ?? "??";
    });
  }
}
