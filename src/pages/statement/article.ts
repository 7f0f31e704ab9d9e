import markdownIt, { type Token } from "markdown-it";
import { html, Markup } from "../html.ts";
import { highlight } from "./highlight.ts";
import { renderFormula } from "./maths.ts";
import type { Picture, Statement } from "./read.ts";
import { parse } from "./syntax.ts";

/** In characters of TeX: about what fits on a line of a phone. */
const SHORT_FORMULA = 36;

/** What differs between ojpack's own page and the HTML that is exported to a judge. */
export interface ArticleOptions {
  maths: "mathml" | "htmlAndMathml";
  address(picture: Picture): string;
  /** The markup for a directive that places samples. */
  samples(directive: string): Markup;
}

/** A statement's text as HTML. */
export function renderArticle(statement: Statement, target: ArticleOptions): Markup {
  const { renderer, options } = markdownIt({ highlight });
  const render = (tokens: Token[]): string => renderer.render(tokens, options, {});

  renderer.rules.table_open = () => '<div class="scroll"><table>\n';
  renderer.rules.table_close = () => "</table></div>\n";
  renderer.rules.maths = (tokens, index) => {
    const token = tokens[index] as Token;
    try {
      const formula = renderFormula(token, target.maths);
      if (!token.meta) return formula;
      return html`<span class="unbroken">${String(token.meta.before)}${new Markup(formula)}${String(token.meta.after)}</span>`
        .text;
    } catch {
      // Reading the statement has reported it.
      return html`<code>${token.content}</code>`.text;
    }
  };
  renderer.rules.directive = (tokens, index) => {
    const token = tokens[index] as Token;
    if (token.info.includes("sample")) return target.samples(token.info).text;
    return render(parse(statement.expansions.get(token) ?? "").tokens);
  };
  // A picture is only ever shown through <img>, where the scripts of an SVG do not run.
  renderer.rules.image = (tokens, index) => {
    const token = tokens[index] as Token;
    const given = String(token.attrGet("src"));
    const picture = statement.pictures.get(given);
    const address = picture ? target.address(picture) : given.startsWith("data:") ? given : "";
    const description = token.children ?? [];
    const [width] = /^\d{1,3}%$/.exec(String(token.attrGet("title"))) ?? [];
    const image = html`<img src="${address}" alt="${description.map((part) => part.content)}"${width && html` width="${width}"`}>`;
    if (!token.block || description.length === 0) return image.text;
    return html`${image}<figcaption>${new Markup(renderer.renderInline(description, options, {}))}</figcaption>`.text;
  };

  markFigures(statement.tokens);
  for (const { children } of statement.tokens) attachPunctuation(children ?? []);
  return new Markup(render(statement.tokens));
}

/** A browser may break a line on either side of a formula, so a short one is joined to the brackets and commas beside it. */
function attachPunctuation(tokens: Token[]): void {
  const take = (token: Token | undefined, pattern: RegExp): string => {
    if (token?.type !== "text") return "";
    const [taken = ""] = pattern.exec(token.content) ?? [];
    token.content = token.content.replace(pattern, "");
    return taken;
  };
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "maths" || token.markup !== "$" || token.content.length > SHORT_FORMULA) continue;
    token.meta ??= {
      before: take(tokens[index - 1], /[(（]$/),
      after: take(tokens[index + 1], /^[),.:;?!），。：；？！、]+/),
    };
  }
}

/** A picture that is alone in its paragraph becomes a figure, with its description as the caption. */
function markFigures(tokens: Token[]): void {
  for (const [index, { children }] of tokens.entries()) {
    if (children?.length !== 1 || children[0]?.type !== "image" || tokens[index - 1]?.tag !== "p") continue;
    for (const edge of [tokens[index - 1], tokens[index + 1]] as Token[]) {
      edge.tag = "figure";
      edge.hidden = false;
    }
    children[0].block = true;
  }
}
