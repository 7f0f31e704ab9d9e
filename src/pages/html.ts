import { createHash } from "node:crypto";

/** Markup that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

export type HtmlContent = Markup | string | number | false | undefined | readonly HtmlContent[];

/** A template that escapes every value but `Markup`, joins lists, and leaves out `false` and `undefined`. */
export function html(strings: TemplateStringsArray, ...values: HtmlContent[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...values.map(serialise)));
}

/** A whole page. Its content security policy forbids everything but what `allowed` lists. */
export function page(parts: { language: string; title: string; allowed: string; css: string; body: Markup }): string {
  return html`<!doctype html>
<html lang="${parts.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; ${parts.allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${parts.title}</title>
<style>${new Markup(parts.css)}</style>
</head>
<body>
${parts.body}
</body>
</html>
`.text;
}

/** How a page's policy allows one style sheet or script. */
export function policyHash(source: string): string {
  // A browser hashes the text after it has turned CRLF into LF.
  return `'sha256-${createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("base64")}'`;
}

/** A table that scrolls sideways where it is too wide. Titles that are `false` are left out. */
export function table(titles: HtmlContent[], rows: HtmlContent): Markup {
  const headings = titles.map((title) => title !== false && html`<th scope="col">${title}</th>`);
  return html`<div class="scroll"><table><thead><tr>${headings}</tr></thead>\n<tbody>${rows}</tbody></table></div>`;
}

/** A row of labelled values. Those without a value are left out. */
export function facts(entries: [label: string, value: HtmlContent][]): Markup {
  const given = entries.filter(([, value]) => value !== undefined && value !== false);
  return html`<dl class="facts">${given.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function serialise(content: HtmlContent): string {
  if (content instanceof Markup) return content.text;
  if (content === undefined || content === false) return "";
  if (typeof content === "object") return content.map(serialise).join("");
  return String(content).replace(/[&<>"\r]/g, (character) => ENTITIES[character] as string);
}

/** A browser would read a plain CR as LF. */
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };
