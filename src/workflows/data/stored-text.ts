import { copyFileSync, readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import type { Cache } from "../../cache/cache.ts";
import { NEW_COPY } from "../../cache/copy.ts";
import { MAX_DATA_BYTES } from "../../judge/test.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { Problem, StoredText } from "../../model/problem.ts";
import { formatSize } from "../../model/units.ts";

/** A file is tidied in memory. */
const MAX_TIDIED_BYTES = 256 * 2 ** 20;
const [LF, CR] = [10, 13];

/** A hand-written input or answer as the judge will see it. */
export function loadStoredText(cache: Cache, problem: Problem, text: StoredText): Content | Diagnostic {
  const { files, blobs } = cache;
  if (text.kind === "inline") return blobs.put(tidy(Buffer.from(text.text)));
  const refuse = (cause: string): Diagnostic =>
    error("bad-test-file", cause, { file: relative(problem.root, text.location) });
  const limit = text.tidy ? MAX_TIDIED_BYTES : MAX_DATA_BYTES;
  const size = statSync(text.location, { throwIfNoEntry: false })?.size ?? 0;
  if (size > limit) return refuse(`is larger than the limit of ${formatSize(limit / 1024)}`);
  const file = files.find(text.location);
  if (!file) return refuse("is not a file");
  if (!text.tidy && !problem.policy.writable) return file;

  // What is published is a copy, since the file may be saved again while the build runs.
  const copies = cache.table<string>(["stored-text", problem.root, text.tidy]);
  const hash = copies.get(file.hash);
  const known = hash && blobs.find(hash);
  if (known) return known;
  const draft = cache.scratch.path();
  copyFileSync(text.location, draft, NEW_COPY);
  let content = blobs.adopt(draft);
  const original = content.hash;
  if (text.tidy) {
    const raw = readFileSync(content.location);
    const isUtf16 = /^(fffe|feff)/.test(raw.toString("hex", 0, 2)) && raw.includes(0);
    if (isUtf16) return refuse("is saved as UTF-16; save it as UTF-8");
    const clean = tidy(raw);
    if (!clean.equals(raw)) content = blobs.put(clean);
  }
  copies.set(original, content.hash);
  return content;
}

/** Blank lines at the end stay: one may be an empty list. */
function tidy(raw: Buffer): Buffer {
  const body = raw.subarray(raw.toString("hex", 0, 3) === "efbbbf" ? 3 : 0);
  const clean = body.includes(CR) ? withLineFeeds(body) : body;
  return clean.length === 0 || clean.at(-1) === LF ? clean : Buffer.concat([clean, Buffer.of(LF)]);
}

/** Replacing in a string would take many times the file's size. */
function withLineFeeds(bytes: Buffer): Buffer {
  const clean = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte !== CR || bytes[at + 1] !== LF) clean[length++] = byte === CR ? LF : byte;
  }
  return clean.subarray(0, length);
}
