import { isUtf8 } from "node:buffer";
import { Refusal } from "../model/diagnostic.ts";
import type { Language } from "./language.ts";
import { Rejection } from "./rejection.ts";

export interface TextOptions {
  language: Language;
  /** Of files that are not UTF-8. */
  encoding?: string;
  /** What to tell the author of a file that cannot be read. */
  advice: string;
}

/** The source as if it had been saved cleanly: UTF-8, without a BOM, with LF line ends. */
export function cleanSource(bytes: Buffer, shownAs: string, options: TextOptions): Buffer {
  const utf8 = toUtf8(bytes, shownAs, options);
  if (utf8[0] !== 0xef && !utf8.includes("\r")) return utf8;
  const text = utf8.toString("latin1");
  return Buffer.from(text.replace(/^\xef\xbb\xbf/, "").replaceAll("\r\n", "\n"), "latin1");
}

/** Replaces each key by its value, in one pass, and keeps all other bytes. A binary file stays as it is. */
export function substitute(bytes: Buffer, substitutions: Record<string, string>): Buffer {
  const present = Object.keys(substitutions).filter((key) => bytes.includes(key));
  if (present.length === 0 || bytes.includes(0)) return bytes;
  const pattern = new RegExp(present.map(asPattern).join("|"), "g");
  const asBytes = (key: string): string => Buffer.from(substitutions[key] ?? key).toString("latin1");
  return Buffer.from(bytes.toString("latin1").replace(pattern, asBytes), "latin1");
}

/** The regular expression that matches just this text. */
export function asPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function toUtf8(bytes: Buffer, shownAs: string, { language, encoding, advice }: TextOptions): Buffer {
  if (isUtf8(bytes)) return bytes;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return decode(bytes, "utf-16le");
  const text = bytes.toString("latin1");
  if (language.declaresEncoding?.(text)) return bytes;
  if (encoding) return decode(bytes, encoding);
  if (language.takesAnyBytes) return bytes;
  const line = text.split("\n").findIndex((line) => !isUtf8(Buffer.from(line, "latin1"))) + 1;
  throw new Rejection(`${shownAs}:${line}: the file's encoding is not UTF-8. ${advice}`);
}

function decode(bytes: Buffer, encoding: string): Buffer {
  try {
    return Buffer.from(new TextDecoder(encoding).decode(bytes));
  } catch {
    throw new Refusal("unknown-encoding", `There is no encoding "${encoding}". Try gbk, big5, shift_jis or latin1.`);
  }
}
