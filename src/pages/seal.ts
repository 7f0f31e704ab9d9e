import { hash as hashOf } from "node:crypto";

/** A seal is a line in a page with two hashes: of the file itself, to notice any edit, and of the HTML that it shows. */
const SEAL = /^(?:<meta name="generator" content="|%)ojpack (\w{64}) (\w{64})(?:">)?\n/m;
/** Pages of release 0.2.0 have no seal. They are known by the head of the HTML, or by the PDF's blanked dates. */
const UNSEALED =
  /^<!doctype html>\n.*\n<head>\n.*\n.*content="default-src 'none'; base-uri 'none'; form-action 'none'; |\/Producer \(Skia\/PDF[^)]*\)\s {20}/;

/** The bytes to store: the HTML with its seal, or else the given PDF of it with its seal. */
export function seal(html: string, pdf?: Buffer): Buffer {
  const text = (pdf ?? Buffer.from(html)).toString("latin1");
  const hashes = `ojpack ${digest(text)} ${digest(html)}`;
  const line = pdf ? `%${hashes}\n` : `<meta name="generator" content="${hashes}">\n`;
  // In a PDF the line goes near the end, where it moves nothing that the index points to.
  const at = Math.max(0, pdf ? text.lastIndexOf("startxref") : text.indexOf("<title>"));
  return Buffer.from(text.slice(0, at) + line + text.slice(at), "latin1");
}

/** Whether ojpack wrote these bytes, and nobody changed them since. */
export function isOurPage(bytes: Buffer): boolean {
  const stored = bytes.toString("latin1");
  // Git may check an HTML file out with CRLF.
  const text = stored.startsWith("<!doctype html>\r\n") ? stored.replaceAll("\r\n", "\n") : stored;
  const [, hash] = SEAL.exec(stored) ?? SEAL.exec(text) ?? [];
  return hash ? hash === digest(text.replace(SEAL, "")) : UNSEALED.test(text);
}

export function showsHtml(bytes: Buffer, html: string): boolean {
  return SEAL.exec(bytes.toString("latin1"))?.[2] === digest(html);
}

function digest(text: string): string {
  return hashOf("sha256", text, "hex");
}
