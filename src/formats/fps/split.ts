// An FPS file may be of any size, so it is streamed into files: a folder for each <item>, and a file for each element.
import { appendFileSync, createReadStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sax from "sax";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import { MAX_FOLDER_DEPTH, MAX_ZIP_ENTRIES } from "../limits.ts";

/** An element of an item. An <img> gives its <src> and <base64>. */
export interface FpsElement {
  tag: string;
  attributes: Record<string, string | undefined>;
  /** Holds its text, in the item's folder. */
  file: string;
}

export interface FpsItem {
  root: string;
  elements: FpsElement[];
}

const ITEM_DEPTH = 2;
const FLUSH_LENGTH = 2 ** 18;
/** Programs get their language's ending. */
const ENDINGS: Record<string, string> = {
  c: ".c",
  "c++": ".cpp",
  java: ".java",
  python: ".py",
  go: ".go",
  pascal: ".pas",
  "c#": ".cs",
};

class FpsFault extends Error {}

/** Writes into `scratch`. No DTD is read and no entity is defined, so the files are never larger than the XML. */
export async function splitFps(
  location: string,
  scratch: string,
  shownAs: string,
): Promise<{ value?: FpsItem[]; diagnostics: Diagnostic[] }> {
  const splitter = new Splitter(scratch);
  const parser = sax.parser(true, { position: true });
  parser.onerror = ({ message }) => {
    throw new FpsFault(`not valid XML: ${message.split("\n", 1)[0]}`);
  };
  parser.onopentag = ({ name, attributes }) => splitter.open(name, attributes as FpsElement["attributes"]);
  parser.onclosetag = () => splitter.close();
  parser.ontext = (text) => splitter.add(text);
  parser.oncdata = (text) => splitter.add(text);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const bytes of createReadStream(location)) parser.write(decoder.decode(bytes, { stream: true }));
    parser.close();
  } catch (cause) {
    const isEncoding = (cause as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA";
    if (isEncoding)
      return { diagnostics: [error("not-utf8", "the file is not UTF-8; save it as UTF-8", { file: shownAs })] };
    if (!(cause instanceof FpsFault)) throw cause;
    return { diagnostics: [error("xml-syntax", cause.message, { file: shownAs, line: parser.line + 1 })] };
  }
  return { value: splitter.items, diagnostics: [] };
}

class Splitter {
  readonly items: FpsItem[] = [];
  readonly #scratch: string;
  readonly #open: string[] = [];
  #count = 0;
  /** The file of the element that is open. */
  #target: string | undefined;
  #text = "";

  constructor(scratch: string) {
    this.#scratch = scratch;
  }

  open(tag: string, attributes: FpsElement["attributes"]): void {
    const depth = this.#open.push(tag);
    if (depth === 1 && tag !== "fps") throw new FpsFault(`this is no FPS file: it starts with <${tag}>, not <fps>`);
    if (depth > MAX_FOLDER_DEPTH) throw new FpsFault(`elements nest more than ${MAX_FOLDER_DEPTH} deep`);
    if (++this.#count > MAX_ZIP_ENTRIES) throw new FpsFault(`it has more than ${MAX_ZIP_ENTRIES} elements`);
    if (depth === ITEM_DEPTH && tag === "item") {
      const root = `${this.#scratch}-${this.items.length + 1}`;
      mkdirSync(root);
      this.items.push({ root, elements: [] });
    }
    const item = this.items.at(-1);
    if (!item || !this.#isInField()) return;
    const ending = ENDINGS[attributes.language?.toLowerCase() ?? ""] ?? "";
    const file = `${tag.replace(/\W/g, "").slice(0, 40)}${item.elements.length + 1}${ending}`;
    item.elements.push({ tag, attributes, file });
    this.#target = join(item.root, file);
    writeFileSync(this.#target, "");
  }

  add(text: string): void {
    if (!this.#target) return;
    this.#text += text;
    if (this.#text.length >= FLUSH_LENGTH) this.#flush();
  }

  close(): void {
    if (this.#isInField()) {
      this.#flush();
      this.#target = undefined;
    }
    this.#open.pop();
  }

  /** Whether the innermost element is one whose text is kept. */
  #isInField(): boolean {
    const [, item, field] = this.#open;
    return item === "item" && this.#open.length === ITEM_DEPTH + (field === "img" ? 2 : 1);
  }

  #flush(): void {
    if (this.#target && this.#text) appendFileSync(this.#target, this.#text);
    this.#text = "";
  }
}
