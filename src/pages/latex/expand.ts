import { isCommand, isText, type LatexOrigin, MOST_NESTED, plainText, type TexNode, UnreadableLatex } from "./nodes.ts";
import { NodeReader } from "./reader.ts";

export interface ExpansionSources {
  /** The nodes of a file that `\input` names. */
  input(name: string, place: LatexOrigin): TexNode[];
  /** The text for `\constant{name}`. */
  constant(name: string): string | undefined;
}

interface Macro {
  count: number;
  /** Where set, the first argument is optional. */
  fallback?: TexNode[];
  body: TexNode[];
}

/** Nodes and characters that macros and `\input` may add in all. */
const MOST_EXPANDED = 500_000;
/** Remarks to co-setters, and text that only takes up room. */
const NOTES = new Set(["todo", "TODO", "fixme", "fxnote", "marginpar", "phantom", "hphantom", "vphantom", "index"]);
/** Commands that start with "if" and have no \fi. */
const NOT_CONDITIONS = new Set(["iff", "ifthenelse", "iflanguage", "iftoggle", "ifstrequal", "ifdef"]);

/** Carries out definitions, conditions and `\input`. A command that it does not know stays, for the next step. */
export class Expander {
  readonly #macros = new Map<string, Macro>();
  readonly #environments = new Map<string, Macro & { end: TexNode[] }>();
  /** plasTeX is how problemtools makes web pages, so its branch suits ours. */
  readonly #conditions = new Map(Object.entries({ iftrue: true, iffalse: false, ifplastex: true }));
  #added = 0;

  constructor(private readonly sources: ExpansionSources) {}

  expand(nodes: TexNode[], depth = 0): TexNode[] {
    const reader = new NodeReader(nodes);
    const expanded: TexNode[] = [];
    for (let node = reader.next(); node && !isCommand(node, "endinput"); node = reader.next()) {
      if (depth > MOST_NESTED) throw new UnreadableLatex(`nests more than ${MOST_NESTED} deep`, node);
      const replacement = this.#replace(node, reader, depth);
      if (replacement) reader.putBack(replacement);
      else expanded.push({ ...node, children: this.expand(node.children, depth + 1) });
      if (node.type === "environment" && node.text === "document") break;
    }
    return expanded;
  }

  #replace(node: TexNode, reader: NodeReader, depth: number): TexNode[] | undefined {
    const { type, text: name } = node;
    const environment = type === "environment" && this.#environments.get(name);
    if (environment) {
      const inside = new NodeReader(node.children);
      const start = this.#call(environment, inside, node);
      const children = [...start, ...inside.rest(), ...this.#fill(environment.end, [], node)];
      return [{ ...node, type: "group", text: "", children }];
    }
    if (type !== "command") return undefined;
    if (NOTES.has(name)) {
      reader.arguments("om");
      return [];
    }
    const macro = this.#macros.get(name);
    if (macro) return this.#call(macro, reader, node);
    if (this.#define(name, reader, node)) return [];
    if (isCondition(node)) return this.#choose(node, reader);
    if (name === "input" || name === "include") {
      const nodes = this.sources.input(readFileName(reader), node);
      this.#charge(nodes, node);
      return this.expand(nodes, depth + 1);
    }
    if (name !== "constant") return undefined;
    const [key] = reader.arguments("m").map(plainText);
    const value = this.sources.constant(key ?? "");
    return [{ ...node, type: value === undefined ? "command" : "text", text: value ?? `constant{${key}}` }];
  }

  /** Whether the command is a definition. */
  #define(command: string, reader: NodeReader, node: TexNode): boolean {
    const readName = (): string => plainText(reader.arguments("sm")[1]).trim();
    const readMacro = (): Macro => ({
      count: Math.min(Number(plainText(reader.option())) || 0, 9),
      fallback: reader.option(),
      body: reader.argument(),
    });
    const [, flag, value] = /^(.+)(true|false)$/.exec(command) ?? [];
    if (/^(new|renew|provide)command$/.test(command)) {
      const [name, macro] = [readName(), readMacro()];
      if (command !== "providecommand" || !this.#macros.has(name)) this.#macros.set(name, macro);
    } else if (/^(re)?newenvironment$/.test(command)) {
      this.#environments.set(readName(), { ...readMacro(), end: reader.argument() });
    } else if (/^[gex]?def$/.test(command)) {
      const name = readName();
      let count = 0;
      while (reader.peek() && reader.peek()?.type !== "group") if (isText(reader.next(), "#")) count++;
      this.#macros.set(name, { count, body: reader.argument() });
    } else if (command === "let") {
      const name = readName();
      reader.skipSpace();
      reader.take("=");
      const body = reader.argument();
      this.#macros.set(name, this.#macros.get(plainText(body)) ?? { count: 0, body });
    } else if (command === "DeclareMathOperator") {
      const name = readName();
      const text: TexNode = { ...node, type: "group", text: "", children: reader.argument() };
      this.#macros.set(name, { count: 0, body: [{ ...node, text: "operatorname" }, text] });
    } else if (command === "newif") this.#conditions.set(readName(), false);
    else if (this.#conditions.has(`if${flag}`)) this.#conditions.set(`if${flag}`, value === "true");
    else return false;
    return true;
  }

  /** Either branch of an unknown condition may be a note, so both are left out. */
  #choose(node: TexNode, reader: NodeReader): TexNode[] {
    const holds =
      node.text === "ifdefined" ? this.#macros.has(plainText(reader.argument())) : this.#conditions.get(node.text);
    const branches: TexNode[][] = [[]];
    let open = 1;
    for (let next = reader.next(); next; next = reader.next()) {
      if (isCondition(next)) open++;
      if (isCommand(next, "fi")) open--;
      if (open === 0) break;
      if (open === 1 && isCommand(next, "else")) branches.push([]);
      else branches.at(-1)?.push(next);
    }
    if (open > 0)
      throw new UnreadableLatex(`\\${node.text} needs its \\fi within the same braces or environment`, node);
    if (holds === undefined) return [{ ...node, text: `${node.text} … \\fi` }];
    const chosen = branches[holds ? 0 : 1] ?? [];
    this.#charge(chosen, node);
    return chosen;
  }

  #call({ count, fallback, body }: Macro, reader: NodeReader, place: LatexOrigin): TexNode[] {
    const given = Array.from({ length: count }, (_, index) =>
      index === 0 && fallback ? (reader.option() ?? fallback) : reader.argument(),
    );
    return this.#fill(body, given, place);
  }

  /** A fault in a macro's body is reported where the macro is used. */
  #fill(body: TexNode[], given: TexNode[][], place: LatexOrigin): TexNode[] {
    const reader = new NodeReader(body);
    const filled: TexNode[][] = [];
    for (let node = reader.next(); node; node = reader.next()) {
      const isParameter = isText(node, "#") && !reader.take("#") && /^[1-9]/.test(reader.peek()?.text ?? "");
      const nodes = isParameter
        ? (given[Number(plainText(reader.argument())) - 1] ?? [])
        : [{ ...node, file: place.file, line: place.line, children: this.#fill(node.children, given, place) }];
      this.#charge(isParameter ? nodes : [{ ...node, children: [] }], place);
      filled.push(nodes);
    }
    return filled.flat();
  }

  #charge(nodes: TexNode[], place: LatexOrigin): void {
    for (const { text, children } of nodes) {
      this.#added += 1 + text.length;
      if (this.#added > MOST_EXPANDED) {
        throw new UnreadableLatex(`macros expand to more than ${MOST_EXPANDED} characters; one may call itself`, place);
      }
      this.#charge(children, place);
    }
  }
}

function isCondition({ type, text }: TexNode): boolean {
  return type === "command" && /^if[a-zA-Z]*$/.test(text) && !NOT_CONDITIONS.has(text);
}

/** In braces, or up to the next space. */
function readFileName(reader: NodeReader): string {
  reader.skipSpace();
  if (reader.peek()?.type !== "text") return plainText(reader.argument()).trim();
  let name = "";
  while (reader.peek()?.type === "text") name += reader.next()?.text;
  return name;
}
