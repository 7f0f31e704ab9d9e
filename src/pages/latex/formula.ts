import { plainText, type TexNode } from "./nodes.ts";
import { NodeReader } from "./reader.ts";
import { LAYOUT_COMMANDS } from "./vocabulary.ts";

/** For each environment that is a formula: what stands around its contents between dollar signs. */
const DISPLAYS: [names: RegExp, start: string, end: string][] = [
  [/^(equation|displaymath|math)\*?$/, "", ""],
  [/^(align|flalign)\*?$/, "\\begin{aligned}", "\\end{aligned}"],
  [/^alignat\*?$/, "\\begin{alignedat}", "\\end{alignedat}"],
  [/^(gather|multline)\*?$/, "\\begin{gathered}", "\\end{gathered}"],
  [/^eqnarray\*?$/, "\\begin{array}{rcl}", "\\end{array}"],
];

/** LaTeX's commands that KaTeX lacks, with the nearest that it has. */
const RENAMED = new Map(
  Object.entries({
    mbox: "\\text",
    textsc: "\\text",
    textsl: "\\textit",
    emph: "\\textit",
    t: "\\texttt",
    mathbbm: "\\mathbb",
    mathds: "\\mathbb",
    nicefrac: "\\tfrac",
    sfrac: "\\tfrac",
    ensuremath: "",
    num: "",
    numprint: "",
    nonumber: "",
    notag: "",
    hfill: "\\quad",
    slash: "/",
    "\n": "\\ ",
  }),
);
const KEPT_LAYOUT = new Set(["displaystyle", "hline", "color", "rule", "!", "sf"]);

export function isFormulaEnvironment(name: string): boolean {
  return DISPLAYS.some(([names]) => names.test(name));
}

/** The formula as KaTeX reads it, on one line. `onLabel` gives the number of a `\label`. */
export function writeFormula(formula: TexNode, onLabel: (label: string) => string): string {
  const numbers: string[] = [];
  const write = (nodes: TexNode[]): string => {
    const reader = new NodeReader(nodes);
    let written = "";
    for (let node = reader.next(); node; node = reader.next()) written += writeNode(node, reader);
    return written;
  };
  const writeNode = ({ type, text, children }: TexNode, reader: NodeReader): string => {
    if (type === "group") return `{${write(children)}}`;
    if (type === "environment") return `\\begin{${text}}${write(children)}\\end{${text}}`;
    if (type === "maths") return `\\(${write(children)}\\)`;
    if (type === "code") return `\\texttt{${text.replace(/[#$%&_{}]/g, "\\$&")}}`;
    if (type !== "command") return text || " ";
    if (text === "label") numbers.push(onLabel(plainText(reader.argument())));
    const layout = KEPT_LAYOUT.has(text) ? undefined : LAYOUT_COMMANDS.get(text);
    reader.arguments(layout ?? "");
    if (text === "label" || layout !== undefined) return "";
    const command = RENAMED.get(text) ?? `\\${text}`;
    // After a macro is expanded, a letter may follow the command directly, and must not join its name.
    const next = reader.peek();
    const needsSpace = /[a-z]$/i.test(command) && next?.type === "text" && /^\p{L}/u.test(next.text);
    return needsSpace ? `${command} ` : command;
  };
  const [, start = "", end = ""] = DISPLAYS.find(([names]) => names.test(formula.text)) ?? [];
  const body = start + write(formula.children) + end;
  const tag = numbers.length > 0 ? `\\tag{${numbers.join(", ")}}` : "";
  // In Markdown, {{n}} is a constant. A formula may not end in the backslash of a trimmed "\ ".
  return `${body}${tag}`
    .replace(/\{(?=\{)/g, "{ ")
    .replace(/\\ $/, "\\ {}")
    .trim();
}
