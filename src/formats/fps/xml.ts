import { createReadStream } from "node:fs";
import { Unsupported } from "../../model/packed.ts";

/** Anything outside XML's characters, and the carriage return, which parsers and HUSTOJ turn into a line feed. */
const UNFIT = /[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

/** `subject` names the text where it is refused. */
export function element(tag: string, text: string | Buffer, subject: string, attributes = ""): string {
  const decoded = typeof text === "string" ? text : decode(subject, () => strictDecoder().decode(text));
  return `<${tag}${attributes}>${section(decoded, subject)}</${tag}>\n`;
}

export async function* fileElement(
  tag: string,
  location: string,
  subject: string,
  attributes = "",
): AsyncIterable<string> {
  const decoder = strictDecoder();
  yield `<${tag}${attributes}>`;
  for await (const bytes of createReadStream(location, { highWaterMark: 2 ** 18 })) {
    yield section(
      decode(subject, () => decoder.decode(bytes, { stream: true })),
      subject,
    );
  }
  yield `${decode(subject, () => decoder.decode())}</${tag}>\n`;
}

export function escapeText(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function section(text: string, subject: string): string {
  const code = UNFIT.exec(text)?.[0].codePointAt(0);
  if (code === undefined) return `<![CDATA[${text.replaceAll("]]>", "]]]]><![CDATA[>")}]]>`;
  const character =
    code === 13 ? "a carriage return" : `the character U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  throw new Unsupported("export-bytes", `${subject} holds ${character}, which FPS cannot carry`);
}

function strictDecoder(): InstanceType<typeof TextDecoder> {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
}

function decode(subject: string, attempt: () => string): string {
  try {
    return attempt();
  } catch {
    throw new Unsupported("export-bytes", `${subject} is not UTF-8, which is all that FPS can carry`);
  }
}
