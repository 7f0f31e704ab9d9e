import { formulaFault } from "../statement/maths.ts";
import type { LatexFiles } from "./files.ts";
import { isFormulaEnvironment, writeFormula } from "./formula.ts";
import { isCommand, isText, type LatexOrigin, plainText, splitAt, type TexNode } from "./nodes.ts";
import { Pictures } from "./pictures.ts";
import {
  asAddress,
  block,
  fenced,
  GAP,
  inline,
  LINE_BREAK,
  PARAGRAPH_END,
  type Piece,
  type TextStyle,
  text,
  toLine,
  toMarkdown,
} from "./pieces.ts";
import { NodeReader } from "./reader.ts";
import { References } from "./references.ts";
import { writeTable } from "./table.ts";
import * as known from "./vocabulary.ts";

const LIGATURE = /"?---|--|"?``?|''?|<<|>>|~/g;

/** Writes expanded LaTeX as Markdown. The arguments of an unknown command may be a note, so they are left out with it. */
export class MarkdownWriter {
  readonly #references = new References();
  readonly #footnotes: Piece[] = [];
  readonly #pictures: Pictures;
  /** What a `\caption` here belongs to. */
  #float = "figure";

  constructor(
    private readonly language: string,
    private readonly files: LatexFiles,
    private readonly onLoss: (message: string, place: LatexOrigin) => void,
  ) {
    this.#pictures = new Pictures(files, onLoss);
  }

  write(nodes: TexNode[]): string {
    const markdown = toMarkdown([...this.#pieces(nodes, {}), ...this.#footnotes]);
    return this.#references.fill(markdown, (label, place) =>
      this.onLoss(`no figure, table, item or formula has the label ${label}`, place),
    );
  }

  #pieces(nodes: TexNode[] = [], outer: TextStyle = {}): Piece[] {
    const reader = new NodeReader(nodes);
    const pieces: Piece[][] = [];
    let style = outer;
    for (let node = reader.next(); node; node = reader.next()) {
      const switched = node.type === "command" ? known.STYLE_SWITCHES.get(node.text) : undefined;
      if (switched) {
        style = { ...style, ...switched };
        reader.skipSpace();
      } else pieces.push(this.#node(node, reader, style));
    }
    return pieces.flat();
  }

  #node(node: TexNode, reader: NodeReader, style: TextStyle): Piece[] {
    switch (node.type) {
      case "text":
        return text(readWords(node, reader, style), style);
      case "space":
        return text(" ", style);
      case "paragraph":
        return [PARAGRAPH_END];
      case "group":
        return this.#pieces(node.children, style);
      case "code":
        return text(node.text, { ...style, code: true });
      case "listing":
        return block(fenced(node.text));
      case "maths":
      case "display":
        return this.#formula(node, style);
      case "environment":
        return [PARAGRAPH_END, ...this.#environment(node, style), PARAGRAPH_END];
      case "command":
        return this.#listedCommand(node, reader, style) ?? this.#command(node, reader, style);
    }
  }

  /** A command from one of the tables of the vocabulary. */
  #listedCommand({ text: name }: TexNode, reader: NodeReader, style: TextStyle): Piece[] | undefined {
    const symbol = known.SYMBOLS.get(name);
    if (symbol) {
      if (/^[a-z]/i.test(name)) reader.skipSpace();
      return text(symbol, style);
    }
    const accent = known.ACCENTS.get(name);
    if (accent) {
      const letter = plainText(reader.argument());
      return text(letter ? (letter + accent).normalize() : name, style);
    }
    const layout = known.LAYOUT_COMMANDS.get(name);
    if (layout !== undefined) {
      reader.arguments(layout);
      return [];
    }
    const [box, added] = [known.BOX_COMMANDS.get(name), known.STYLE_COMMANDS.get(name)];
    if (box || added) return this.#pieces(reader.arguments(`${box ?? "o"}m`).at(-1), { ...style, ...added });
    const level = known.HEADING_LEVELS.get(name);
    if (level) return block(`${"#".repeat(level)} ${this.#line(reader.arguments("som")[2])}`);
    const title = known.sectionTitle(name, this.language);
    return title ? block(`## ${title}`) : undefined;
  }

  #command(node: TexNode, reader: NodeReader, style: TextStyle): Piece[] {
    const last = (signature: string): TexNode[] => reader.arguments(signature).at(-1) ?? [];
    switch (node.text) {
      case "\\":
      case "newline":
      case "linebreak":
        reader.arguments("so");
        return [LINE_BREAK];
      case "par":
      case "smallskip":
      case "medskip":
      case "bigskip":
      case "Example":
      case "Examples":
        return [PARAGRAPH_END];
      case "hspace":
        last("sm");
        return text(" ", style);
      case "nextsample":
      case "remainingsamples":
        return block(`{{${node.text}}}`);
      case "paragraph":
      case "subparagraph":
        return [PARAGRAPH_END, ...this.#pieces(last("som"), { bold: true }), ...text(" ", {})];
      case "enquote":
        return [...text("“", style), ...this.#pieces(last("sm"), style), ...text("”", style)];
      case "lstinline":
        return text(readInlineCode(reader), { ...style, code: true });
      case "ensuremath":
        return this.#formula({ ...node, type: "maths", children: last("m") }, style);
      case "textsuperscript":
      case "textsubscript":
        return this.#formula(asScript(node, last("m")), style);
      case "url":
      case "href":
        return this.#link(plainText(last("m")), node.text === "href" ? last("m") : undefined, style);
      case "footnote":
        return this.#footnote(last("om"));
      case "includegraphics": {
        const [, options = "", name = ""] = reader.arguments("som").map(plainText);
        return this.#pictures.graphic(options, name, node);
      }
      case "illustration": {
        const [, share, name, credit] = reader.arguments("ommm");
        const picture = this.#pictures.picture(plainText(name), Number(plainText(share)), this.#line(credit), node);
        return [PARAGRAPH_END, ...picture, PARAGRAPH_END];
      }
      case "minipage": {
        const width = last("ooom");
        const inside: TexNode[] = [];
        while (reader.peek() && !isCommand(reader.peek(), "minipage", "endminipage"))
          inside.push(reader.next() as TexNode);
        return this.#pictures.within(width, () => this.#pieces(inside, style));
      }
      case "caption":
        return this.#caption(last("som"), this.#float);
      case "subcaption":
        return this.#caption(last("som"), "subfigure");
      case "captionof": {
        const kind = plainText(last("sm"));
        return this.#caption(last("om"), kind);
      }
      case "label":
        this.#references.label(plainText(last("m")));
        return [];
      case "ref":
      case "cref":
      case "Cref":
      case "autoref":
      case "eqref": {
        const number = this.#references.to(plainText(last("sm")), node);
        return text(node.text === "eqref" ? `(${number})` : number, style);
      }
      case "epigraph":
        return quotation(reader.arguments("mm").flatMap((part) => [...this.#pieces(part), PARAGRAPH_END]));
      case "verbatiminput":
      case "lstinputlisting":
      case "inputminted": {
        const code = this.files.listing(plainText(last(node.text === "inputminted" ? "omm" : "om")), node);
        return code === undefined ? text(GAP, {}) : block(fenced(code));
      }
      default:
        reader.skipArguments();
        return this.#lose(`\\${node.text} cannot be converted`, node);
    }
  }

  #environment(node: TexNode, style: TextStyle): Piece[] {
    const { text: name } = node;
    if (isFormulaEnvironment(name)) return this.#formula(node, style);
    const reader = new NodeReader(node.children);
    const contents = (signature = ""): TexNode[] => {
      reader.arguments(signature);
      return reader.rest();
    };
    const title = known.sectionTitle(name, this.language);
    if (title) return [...block(`## ${title}`), ...this.#pieces(contents(), style)];
    if (known.BOX_ENVIRONMENTS.has(name)) return this.#box(name, reader, style);
    if (known.TABLES.has(name))
      return writeTable(contents(known.TABLES.get(name)), (cell) => toLine(this.#pieces(cell, style)));
    if (known.LISTS.has(name)) return this.#list(contents("o"), known.LISTS.get(name) === true, style);
    if (/^(quote|quotation|verse|displayquote)$/.test(name)) return quotation(this.#pieces(contents(), style));
    if (name === "minted" || name === "lstlisting")
      return block(fenced(plainText(contents(name === "minted" ? "om" : "o"))));
    if (name === "afterSample") return [...block("{{samples}}"), ...this.#pieces(contents(), style)];
    if (/^example(wide|three)?$/.test(name)) return block("{{samples}}");
    return this.#lose(`the environment ${name} cannot be converted`, node);
  }

  #box(name: string, reader: NodeReader, style: TextStyle): Piece[] {
    const width = reader.arguments(known.BOX_ENVIRONMENTS.get(name) ?? "").at(-1);
    const outer = this.#float;
    this.#float = /^(?:wrap)?((?:sub)?(?:figure|table))/.exec(name)?.[1] ?? outer;
    const pieces = this.#pictures.within(width, () => this.#pieces(reader.rest(), style));
    this.#float = outer;
    return pieces;
  }

  #list(nodes: TexNode[], isNumbered: boolean, style: TextStyle): Piece[] {
    const items = splitAt(nodes, (node) => isCommand(node, "item")).slice(1);
    const written = items.map((item, index) => {
      if (isNumbered) this.#references.current = String(index + 1);
      const reader = new NodeReader(item);
      const label = this.#pieces(reader.option(), { ...style, bold: true });
      const marker = isNumbered ? `${index + 1}. ` : "- ";
      const body = toMarkdown([...label, ...text(" ", {}), ...this.#pieces(reader.rest(), style)]);
      return marker + body.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
    });
    return block(written.join("\n"));
  }

  #formula(node: TexNode, style: TextStyle): Piece[] {
    const formula = writeFormula(node, (label) => this.#references.label(label, this.#references.count("formula")));
    if (!formula) return [];
    const marks = node.type === "maths" ? "$" : "$$";
    const fault = formulaFault({ content: formula, markup: marks });
    if (!fault) return node.type === "maths" ? inline(`$${formula}$`, style) : block(`$$\n${formula}\n$$`);
    this.onLoss(`bad formula: ${fault}`, node);
    return text(formula, { code: true });
  }

  #link(address: string, label: TexNode[] | undefined, style: TextStyle): Piece[] {
    const shown = label ? this.#pieces(label) : text(address, {});
    if (!/^(https?|mailto):/i.test(address)) return shown;
    return inline(`[${toLine(shown)}](${asAddress(address)})`, style);
  }

  #caption(words: TexNode[], kind: string): Piece[] {
    const number = this.#references.count(kind);
    const title = known.captionTitle(kind, this.language);
    const label = title ? `${title} ${number}: ` : `(${number}) `;
    return [PARAGRAPH_END, ...text(label, {}), ...this.#pieces(words, { italic: true }), PARAGRAPH_END];
  }

  #footnote(nodes: TexNode[]): Piece[] {
    const mark = inline(`$^{${this.#references.count("footnote")}}$`, {});
    const note = this.#pieces(nodes);
    this.#footnotes.push(PARAGRAPH_END, ...mark, ...text(" ", {}), ...inline(toLine(note), {}));
    return mark;
  }

  #line(nodes: TexNode[] | undefined): string {
    return toLine(this.#pieces(nodes));
  }

  #lose(message: string, place: LatexOrigin): Piece[] {
    this.onLoss(message, place);
    return text(GAP, {});
  }
}

function quotation(pieces: Piece[]): Piece[] {
  return block(toMarkdown(pieces).replace(/^/gm, "> "));
}

/** The text up to the next space or command, with TeX's dashes and quotation marks. */
function readWords(first: TexNode, reader: NodeReader, { code }: TextStyle): string {
  let words = first.text;
  while (reader.peek()?.type === "text") words += reader.next()?.text;
  return words.replace(
    code ? /~|``|''|`(?=.{1,40}')|(?<=`.{1,40})'/g : LIGATURE,
    (signs) => known.LIGATURES.get(signs) ?? signs,
  );
}

/** The code is in braces, or between two copies of any one character, as in `\verb|x|`. */
function readInlineCode(reader: NodeReader): string {
  reader.option();
  if (reader.peek()?.type === "group") return plainText(reader.argument());
  const edge = plainText(reader.argument());
  const code: TexNode[] = [];
  for (let node = reader.next(); node && !isText(node, edge); node = reader.next()) code.push(node);
  return plainText(code);
}

function asScript(command: TexNode, children: TexNode[]): TexNode {
  const sign: TexNode = { ...command, type: "text", text: command.text === "textsubscript" ? "_" : "^" };
  const words: TexNode[] = [
    { ...command, text: "text" },
    { ...command, type: "group", children },
  ];
  return { ...command, type: "maths", children: [sign, { ...command, type: "group", children: words }] };
}
