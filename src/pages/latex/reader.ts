import { isText, type TexNode } from "./nodes.ts";

/** Reads nodes in order, and a command's arguments as TeX does. */
export class NodeReader {
  /** The next node is the last. */
  readonly #rest: TexNode[];

  constructor(nodes: TexNode[]) {
    this.#rest = nodes.toReversed();
  }

  next(): TexNode | undefined {
    return this.#rest.pop();
  }

  peek(): TexNode | undefined {
    return this.#rest.at(-1);
  }

  putBack(nodes: TexNode[]): void {
    for (const node of nodes.toReversed()) this.#rest.push(node);
  }

  rest(): TexNode[] {
    return this.#rest.splice(0).reverse();
  }

  skipSpace(): void {
    while (this.peek()?.type === "space") this.next();
  }

  /** Takes this sign if it comes next. */
  take(sign: string): boolean {
    return isText(this.peek(), sign) && this.next() !== undefined;
  }

  /** What braces hold, or else one command or letter. */
  argument(): TexNode[] {
    this.skipSpace();
    const node = this.next();
    if (node?.type === "group") return node.children;
    if (node?.type !== "text") return node ? [node] : [];
    const [first = ""] = node.text;
    if (first !== node.text) this.#rest.push({ ...node, text: node.text.slice(first.length) });
    return [{ ...node, text: first }];
  }

  /** What square brackets hold. */
  option(): TexNode[] | undefined {
    const start = this.#rest.findLastIndex(({ type }) => type !== "space");
    if (!isText(this.#rest[start], "[")) return undefined;
    const nearest = Math.max(0, start - LONGEST_OPTION);
    const end = this.#rest.slice(nearest, start).findLastIndex((node) => isText(node, "]"));
    if (end < 0) return undefined;
    return this.#rest
      .splice(nearest + end)
      .slice(1, start - nearest - end)
      .reverse();
  }

  /** For a command whose arguments are not known: all the options and braces that follow it. */
  skipArguments(): void {
    this.take("*");
    for (;;) {
      if (this.#rest.findLast(({ type }) => type !== "space")?.type === "group") this.argument();
      else if (!this.option()) return;
    }
  }

  /** One list for each letter: `m` is an argument, `o` an option and `s` a star. A missing one is empty. */
  arguments(signature: string): TexNode[][] {
    return [...signature].map((kind) => {
      if (kind === "m") return this.argument();
      if (kind === "o") return this.option() ?? [];
      this.take("*");
      return [];
    });
  }
}

/** In nodes. It keeps the search for a missing "]" short. */
const LONGEST_OPTION = 500;
