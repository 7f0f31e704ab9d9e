import type { ShownVerdict, TextRange } from "../model/judgement.ts";
import { html, type Markup } from "./html.ts";

const LONGEST_TEXT = 8000;

export const VERDICT_NAMES: Record<ShownVerdict, string> = {
  AC: "Accepted",
  partial: "Partial score",
  WA: "Wrong answer",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Run-time error",
  CE: "Compile error",
  JE: "The jury's program failed",
};

/** A user's text for the page: of bounded length, and with signs for the characters that would hide or reorder it. */
export function displayed(text: string): string {
  const omitted = text.length - LONGEST_TEXT;
  const kept = omitted > 0 ? `${text.slice(0, LONGEST_TEXT)}\n… ${omitted} more characters` : text;
  return kept.replace(/(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\ufeff]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : `⟨U+${code.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });
}

/** A text with one range of it marked. */
export function marked(text: string, [start, end]: TextRange): Markup {
  const mark = end > start && html`<mark>${displayed(text.slice(start, end))}</mark>`;
  return html`${displayed(text.slice(0, start))}${mark}${displayed(text.slice(end))}`;
}

/** A titled block of text. HTML drops one newline after <pre>, which must not be the text's own. */
export function pane(title: string, text: string, range: TextRange = [0, 0]): Markup {
  return html`<div class="pane"><h4>${title}</h4><pre>\n${marked(text, range)}</pre></div>`;
}

export function note(text: string): Markup {
  return html` <small>${text}</small>`;
}
