import { formulaFault } from "../statement/maths.ts";
import type { LatexFiles } from "./files.ts";
import { isFormulaEnvironment, writeFormula } from "./formula.ts";
import { isCommand, isText, type Place, plainText, splitAt, type TexNode } from "./nodes.ts";
import { fenced, LINE_BREAK, PARAGRAPH_END, type Piece, type Style, toLine, toMarkdown } from "./pieces.ts";
import { NodeReader } from "./reader.ts";
import { References } from "./references.ts";
import * as known from "./vocabulary.ts";

/** Stands where something is left out, so that no reader takes the text for whole. */
const GAP = "[…]";
const LIGATURE = /"?---|--|"?``?|''?|<<|>>|~/g;
const MOST_COLUMNS = 50;

/** Writes expanded LaTeX as Markdown. The arguments of an unknown command may be a note, so they are left out with it. */
export class MarkdownWriter {
  readonly #references = new References();
  readonly #footnotes: Piece[] = [];

  constructor(
    private readonly language: string,
    private readonly files: LatexFiles,
    private readonly onLoss: (message: string, place: Place) => void,
  ) {}

  write(nodes: TexNode[]): string {
    const markdown = toMarkdown([...this.#pieces(nodes, {}), ...this.#footnotes]);
    return this.#references.fill(markdown, (label, place) =>
      this.onLoss(`no figure, table, item or formula has the label ${label}`, place),
    );
  }

  #pieces(nodes: TexNode[] = [], outer: Style = {}): Piece[] {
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

  #node(node: TexNode, reader: NodeReader, style: Style): Piece[] {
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
  #listedCommand({ text: name }: TexNode, reader: NodeReader, style: Style): Piece[] | undefined {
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

  #command(node: TexNode, reader: NodeReader, style: Style): Piece[] {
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
        const [, options, name] = reader.arguments("som").map(plainText);
        if (/page *= *(?!1\b)/.test(options ?? ""))
          return this.#lose(`only the first page of ${name} can be shown`, node);
        if (/\b(clip|angle)\b/.test(options ?? ""))
          this.onLoss(`the picture ${name} is shown whole and unturned`, node);
        const [, share] = /width *= *([\d.]*) *(?:text|line|column)width/.exec(options ?? "") ?? [];
        return this.#picture(node, name, share, "");
      }
      case "illustration": {
        const [, share, name, credit] = reader.arguments("ommm");
        return [
          PARAGRAPH_END,
          ...this.#picture(node, plainText(name), plainText(share), this.#line(credit)),
          PARAGRAPH_END,
        ];
      }
      case "caption":
      case "subcaption":
      case "captionof":
        return this.#caption(node.text === "captionof" ? reader.arguments("smom") : reader.arguments("ssom"), node);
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

  #environment(node: TexNode, style: Style): Piece[] {
    const { text: name } = node;
    if (isFormulaEnvironment(name)) return this.#formula(node, style);
    const reader = new NodeReader(node.children);
    const contents = (signature = ""): TexNode[] => {
      reader.arguments(signature);
      return reader.rest();
    };
    const title = known.sectionTitle(name, this.language);
    if (title) return [...block(`## ${title}`), ...this.#pieces(contents(), style)];
    if (known.BOX_ENVIRONMENTS.has(name)) return this.#pieces(contents(known.BOX_ENVIRONMENTS.get(name)), style);
    if (known.TABLES.has(name)) return this.#table(contents(known.TABLES.get(name)), style);
    if (known.LISTS.has(name)) return this.#list(contents("o"), known.LISTS.get(name) === true, style);
    if (/^(quote|quotation|verse|displayquote)$/.test(name)) return quotation(this.#pieces(contents(), style));
    if (name === "minted" || name === "lstlisting")
      return block(fenced(plainText(contents(name === "minted" ? "om" : "o"))));
    if (name === "afterSample") return [...block("{{samples}}"), ...this.#pieces(contents(), style)];
    if (/^example(wide|three)?$/.test(name)) return block("{{samples}}");
    return this.#lose(`the environment ${name} cannot be converted`, node);
  }

  #list(nodes: TexNode[], isNumbered: boolean, style: Style): Piece[] {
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

  /** Markdown has no joined cells, so the text of one stands in its first place. */
  #table(nodes: TexNode[], style: Style): Piece[] {
    const rows = splitAt(nodes, (node) => isCommand(node, "\\", "tabularnewline")).map((row) => {
      const reader = new NodeReader(row);
      if (isText(reader.peek(), "[")) reader.option();
      return splitAt(reader.rest(), (node) => isText(node, "&")).flatMap((cell) => [
        toLine(this.#pieces(cell, style)).replaceAll("|", "\\|"),
        ...Array<string>(widthOf(cell) - 1).fill(""),
      ]);
    });
    const [head, ...body] = rows.filter((cells) => cells.length > 1 || cells[0]);
    const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
    // One column is only a way to stack lines, often within another table's cell.
    if (!head || width === 1)
      return rows.flatMap(([cell = ""]) => [...inline(cell.replaceAll("\\|", "|"), {}), LINE_BREAK]);
    const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
    const fullHead = Array.from({ length: width }, (_, index) => head[index] ?? "");
    return block([line(fullHead), `|${"---|".repeat(width)}`, ...body.map(line)].join("\n"));
  }

  #formula(node: TexNode, style: Style): Piece[] {
    const formula = writeFormula(node, (label) => this.#references.label(label, this.#references.count("formula")));
    if (!formula) return [];
    const marks = node.type === "maths" ? "$" : "$$";
    const fault = formulaFault({ content: formula, markup: marks });
    if (!fault) return node.type === "maths" ? inline(`$${formula}$`, style) : block(`$$\n${formula}\n$$`);
    this.onLoss(`bad formula: ${fault}`, node);
    return text(formula, { code: true });
  }

  #link(address: string, label: TexNode[] | undefined, style: Style): Piece[] {
    const shown = label ? this.#pieces(label) : text(address, {});
    if (!/^(https?|mailto):/i.test(address)) return shown;
    return inline(`[${toLine(shown)}](${asAddress(address)})`, style);
  }

  #picture(place: Place, name = "", share: string | undefined, caption: string): Piece[] {
    const path = this.files.picture(name.trim(), place);
    if (!path) return text(GAP, {});
    const percent = Math.round(Number(share) * 100);
    return inline(
      `![${caption}](${asAddress(path.replaceAll("%", "%25"))}${percent > 0 && percent < 100 ? ` "${percent}%"` : ""})`,
      {},
    );
  }

  #caption([, , , words]: TexNode[][], { text: command }: TexNode): Piece[] {
    const number = this.#references.count(command === "subcaption" ? command : "caption");
    const caption = this.#pieces(words, { italic: true });
    return [PARAGRAPH_END, ...text(this.#references.ifUsed(number), {}), ...caption, PARAGRAPH_END];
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

  #lose(message: string, place: Place): Piece[] {
    this.onLoss(message, place);
    return text(GAP, {});
  }
}

function text(words: string, style: Style): Piece[] {
  return [{ ...style, kind: "text", text: words }];
}

function inline(markdown: string, style: Style): Piece[] {
  return [{ ...style, kind: "inline", text: markdown }];
}

function block(markdown: string): Piece[] {
  return [{ kind: "block", text: markdown }];
}

function quotation(pieces: Piece[]): Piece[] {
  return block(toMarkdown(pieces).replace(/^/gm, "> "));
}

/** The text up to the next space or command, with TeX's dashes and quotation marks. */
function readWords(first: TexNode, reader: NodeReader, { code }: Style): string {
  let words = first.text;
  while (reader.peek()?.type === "text") words += reader.next()?.text;
  return words.replace(
    code ? /~|``|''|`(?=.{1,40}')|(?<=`.{1,40})'/g : LIGATURE,
    (signs) => known.LIGATURES.get(signs) ?? signs,
  );
}

/** In braces, or between two equal signs of any kind. */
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

function widthOf(cell: TexNode[]): number {
  const at = cell.findIndex((node) => isCommand(node, "multicolumn"));
  const width = at < 0 ? 1 : Number.parseInt(plainText(cell[at + 1]?.children), 10);
  return width >= 1 ? Math.min(width, MOST_COLUMNS) : 1;
}

function asAddress(address: string): string {
  return address.replace(/[ ()<>\\"$|{`]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}
