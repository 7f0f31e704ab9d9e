import { readFileSync, writeFileSync } from "node:fs";
import { extname, join, posix } from "node:path";
import querystring from "node:querystring";
import { stemName } from "../../formats/writing/naming.ts";
import { type Diagnostic, Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import { type ExportServices, type OutputFile, type PackedStatement, Unsupported } from "../../model/packed.ts";
import { printPdf } from "../../pages/pdf.ts";
import type { OpenPackage } from "../open-package.ts";
import { typeset } from "./typeset.ts";

type TexPicture = { file: OutputFile; width: number };

/** The width of a statement's text, in CSS pixels. */
const TEXT_WIDTH = 620;

/** Runs a writer, and collects its warnings. What a format cannot carry is a fault of the package, not of the call. */
export async function withExportServices<Value>(
  opened: OpenPackage,
  language: string | undefined,
  work: (services: ExportServices) => Promise<StageResult<Value>>,
): Promise<StageResult<Value>> {
  const services = new MachineServices(opened, language);
  const { value, diagnostics } = await work(services).catch((cause): StageResult<Value> => {
    if (!(cause instanceof Unsupported)) throw cause;
    return { diagnostics: [cause.diagnostic] };
  });
  return { value, diagnostics: [...services.warnings, ...diagnostics] };
}

class MachineServices implements ExportServices {
  readonly language: string | undefined;
  readonly warnings: Diagnostic[] = [];
  readonly #opened: OpenPackage;
  readonly #pictures = new Map<string, Promise<TexPicture | undefined>>();

  constructor(opened: OpenPackage, language?: string) {
    this.#opened = opened;
    this.language = language;
  }

  warn: ExportServices["warn"] = (code, message, where) => {
    if (this.warnings.some((known) => known.message === message && known.file === where?.file)) return;
    this.warnings.push(warning(code, message, where));
  };

  async compileFault(source: Buffer, standard: string): Promise<string | undefined> {
    const { services, compiler, problem } = this.#opened;
    const location = join(services.cache.scratch.folder(), "checker.cpp");
    writeFileSync(location, source);
    const program = { path: "checker.cpp", location, flags: [`-std=${standard}`, "-O0"] };
    const compiled = await compiler.compile(program, "tool", { ...problem, languages: {} });
    if (compiled.kind === "unavailable") throw new Refusal("missing-toolchain", compiled.message);
    return compiled.kind === "ready" ? undefined : compiled.message;
  }

  async print(page: string): Promise<Buffer | undefined> {
    try {
      return await this.#opened.services.sandbox.slot((signal) => printPdf(page, signal));
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
      this.warn("export-statement", `the export goes without PDF: ${cause.message}`);
      return undefined;
    }
  }

  async typeset({ assets, rendered, path }: PackedStatement): Promise<{ tex: string; pictures: OutputFile[] }> {
    const converted = await Promise.all(assets.map((asset) => this.#forTex(asset)));
    const tex = typeset(rendered?.markdown ?? "", (address) => {
      const name = posix.normalize(querystring.unescape(address));
      const picture = converted[assets.findIndex((asset) => asset.path === name)];
      if (!picture)
        this.warn("export-statement", `LaTeX cannot show ${name.slice(0, 60)}; save it as PNG`, { file: path });
      const share = picture && Math.min(0.9, picture.width / TEXT_WIDTH).toFixed(2);
      return picture && `\\includegraphics[width=${share}\\textwidth]{${picture.file.path}}`;
    });
    return { tex, pictures: converted.flatMap((picture) => picture?.file ?? []) };
  }

  /** LaTeX takes PNG, JPEG and PDF, so an SVG is printed. */
  #forTex({ path, content }: OutputFile): Promise<TexPicture | undefined> {
    const stem = `picture${this.#pictures.size + 1}-${stemName(path).replaceAll(".", "-")}`;
    const convert = async (): Promise<TexPicture | undefined> => {
      const bytes = readFileSync((content as { location: string }).location);
      const ending = extname(path).toLowerCase();
      if (/^\.(png|jpe?g)$/.test(ending)) {
        const width = ending === ".png" && bytes.length > 24 ? bytes.readUInt32BE(16) : TEXT_WIDTH / 2;
        return { file: { path: stem + ending, content: bytes }, width };
      }
      const [width, height] = ending === ".svg" ? svgSize(String(bytes)) : [];
      const size = `width:${width}px;height:${height}px`;
      const image = `<img style="display:block;${size}" src="data:image/svg+xml;base64,${bytes.toString("base64")}">`;
      const style = `@page{size:${width}px ${height}px;margin:0}body{margin:0;overflow:hidden}`;
      const pdf =
        width && height && (await this.print(`<!doctype html><title>${stem}</title><style>${style}</style>${image}`));
      return pdf ? { file: { path: `${stem}.pdf`, content: pdf }, width } : undefined;
    };
    const picture = this.#pictures.get(path) ?? convert();
    this.#pictures.set(path, picture);
    return picture;
  }
}

function svgSize(svg: string): number[] {
  const tag = /<svg\b[^>]*/.exec(svg)?.[0] ?? "";
  const stated = ["width", "height"].map((name) =>
    Number(new RegExp(`\\s${name}=["']([\\d.]+)(?:px)?["']`).exec(tag)?.[1]),
  );
  const box = /viewBox=["']([^"']*)/.exec(tag)?.[1] ?? "";
  const fromBox = box
    .trim()
    .split(/[\s,]+/)
    .slice(2);
  return (stated.every(Boolean) ? stated : fromBox.map(Number)).map(Math.ceil);
}
