import { execa } from "execa";
import { Refusal } from "../model/diagnostic.ts";

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const SVG_PICTURE = /data:image\/svg\+xml;base64,([\w+/=]+)/g;

/** Refuses a page with Chinese, Japanese or Korean characters that no installed font has: they would print as boxes. */
export async function requireFonts(html: string): Promise<void> {
  const text = html.replace(SVG_PICTURE, (_, data: string) => Buffer.from(data, "base64").toString());
  const characters = [...new Set(text.match(CJK))];
  if (characters.length === 0) return;

  const ranges = await installedRanges();
  const missing = characters.filter((character) => {
    const code = character.codePointAt(0) as number;
    return !ranges.some(([low, high]) => low <= code && code <= high);
  });
  if (missing.length === 0) return;
  throw new Refusal(
    "font-missing",
    `no installed font has ${missing.slice(0, 5).join(" ")}, so the PDF would show empty boxes. Install a CJK font ` +
      "(Debian and Ubuntu: apt install fonts-noto-cjk; Fedora: dnf install google-noto-sans-cjk-fonts)",
  );
}

/** Asks fontconfig, as the browser does. It prints each font's characters as "20-7e a0 4e00-9fff". */
async function installedRanges(): Promise<[number, number][]> {
  const { failed, stdout } = await execa("fc-list", ["--format", "%{charset} "], { reject: false, cleanup: false });
  if (failed) {
    throw new Refusal(
      "font-missing",
      "fc-list is needed to look for a CJK font: apt install fontconfig fonts-noto-cjk",
    );
  }
  return [...new Set(stdout.match(/\S+/g))].map((range) => {
    const [low = "", high = low] = range.split("-");
    return [Number.parseInt(low, 16), Number.parseInt(high, 16)];
  });
}
