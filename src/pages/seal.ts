import { hash as hashOf } from "node:crypto";

/** Each page names its own hash and that of the HTML that it shows, so we know it again and see any edit. */
const SEAL = /^(?:<meta name="generator" content="|%)ojpack (\w{64}) (\w{64})(?:">)?\n/m;
/** Pages of release 0.2.0 have no seal: the head of our HTML, and a PDF whose dates we blanked. */
const UNSEALED =
  /^<!doctype html>\n.*\n<head>\n.*\n.*content="default-src 'none'; base-uri 'none'; form-action 'none'; |\/Producer \(Skia\/PDF[^)]*\)\s {20}/;

/** The page, or with `pdf` its print, as it is stored. */
export function seal(html: string, pdf?: Buffer): Buffer {
  const text = (pdf ?? Buffer.from(html)).toString("latin1");
  const hashes = `ojpack ${digest(text)} ${digest(html)}`;
  const line = pdf ? `%${hashes}\n` : `<meta name="generator" content="${hashes}">\n`;
  // After the last place that a PDF's index points to.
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
