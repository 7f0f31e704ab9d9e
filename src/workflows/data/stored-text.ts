import { copyFileSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { NEW_COPY } from "../../cache/copy.ts";
import { MAX_DATA_BYTES } from "../../judge/tool.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Content } from "../../model/judgement.ts";
import type { StoredText } from "../../model/problem.ts";
import { formatSize } from "../../model/units.ts";
import type { Workshop } from "../workshop.ts";

/** A file is tidied as one string. */
const MAX_TIDIED_BYTES = 256 * 2 ** 20;

/** A hand-written input or answer as the judge will see it. */
export function loadStoredText({ engine, problem }: Workshop, text: StoredText): Content | Diagnostic {
  const { files, blobs } = engine.cache;
  if (text.kind === "inline") return blobs.put(tidy(text.text.replace(/^\ufeff/, "")));
  const refuse = (cause: string): Diagnostic =>
    error("bad-test-file", cause, { file: relative(problem.root, text.location) });
  const file = files.find(text.location);
  if (!file) return refuse("is not a file");
  const limit = text.tidy ? MAX_TIDIED_BYTES : MAX_DATA_BYTES;
  if (file.size > limit) return refuse(`is larger than the limit of ${formatSize(limit / 1024)}`);
  if (!text.tidy && problem.format !== "ojpack") return file;

  // What is published is a copy, since the file may be saved again while the build runs.
  const copies = engine.cache.table<string>(["stored-text", problem.root, text.tidy]);
  const hash = copies.get(file.hash);
  const known = hash && blobs.find(hash);
  if (known) return known;
  const draft = engine.cache.scratch.path();
  copyFileSync(text.location, draft, NEW_COPY);
  let content = blobs.adopt(draft);
  const original = content.hash;
  if (text.tidy) {
    // Latin-1 carries every byte through unchanged, whatever the encoding.
    const raw = readFileSync(content.location, "latin1");
    if (/^(\xff\xfe|\xfe\xff)/.test(raw) && raw.includes("\0")) return refuse("is saved as UTF-16; save it as UTF-8");
    const clean = tidy(raw.replace(/^\xef\xbb\xbf/, ""));
    if (clean !== raw) content = blobs.put(Buffer.from(clean, "latin1"));
  }
  copies.set(original, content.hash);
  return content;
}

/** Blank lines at the end stay: one may be an empty list. */
function tidy(text: string): string {
  const clean = text.replace(/\r\n?/g, "\n");
  return clean === "" || clean.endsWith("\n") ? clean : `${clean}\n`;
}
