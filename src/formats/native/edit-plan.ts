import { isMap, isScalar, isSeq, type Node, type Pair, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";
import { Refusal } from "../../model/diagnostic.ts";

export interface NewEntry {
  name?: string;
  description?: string;
  input?: string;
  files?: string;
  generate?: string;
  seed?: string;
}

/** Appends entries to a group of the test plan, creating the group if need be. Every other byte stays as it is. */
export function addPlanEntries(text: string, group: string, entries: NewEntry[]): string {
  if (entries.length === 0) return text;
  const items = entries.map(flowEntry);
  const flowList = `[${items.join(", ")}]`;
  const blockList = (indent: number): string[] => items.map((item) => `${" ".repeat(indent)}- ${item}`);
  const { contents } = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  const tests = pairOf(contents, "tests")?.value;
  if (!isMap(tests)) throw uneditable("tests");
  const pair = pairOf(tests, group);
  const indent = columnOf(text, tests);
  if (!pair) {
    if (tests.flow) return appendInFlow(text, tests, `${scalar(group)}: ${flowList}`);
    return appendLines(text, tests, [`${" ".repeat(indent)}${scalar(group)}:`, ...blockList(indent + 2)]);
  }
  const { key, value } = pair;
  // A list with an anchor may also be used by another group.
  if (isSeq(value) && !value.anchor) {
    return value.flow
      ? appendInFlow(text, value, items.join(", "))
      : appendLines(text, value, blockList(columnOf(text, value)));
  }
  if (isScalar(value) && value.source === "" && !tests.flow) return appendLines(text, key, blockList(indent + 2));
  throw uneditable(`tests.${group}`);
}

function pairOf(node: unknown, name: string): Pair<Node, Node> | undefined {
  return isMap<Node, Node>(node) ? node.items.find(({ key }) => isScalar(key) && key.value === name) : undefined;
}

function uneditable(key: string): Refusal {
  const message = `tests cannot be added, since ${key} is not written out in place, free of anchors and aliases`;
  return new Refusal("uneditable-plan", message, { file: "problem.yaml" });
}

function flowEntry({ name, description, input, files, generate, seed }: NewEntry): string {
  const given = Object.entries({ name, description, input, files, generate, seed });
  return `{ ${given.flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${scalar(value)}`)).join(", ")} }`;
}

function scalar(text: string): string {
  return /^((?!null$)[A-Za-z][\w./-]*|[1-9]\d*)$/.test(text) ? text : JSON.stringify(text);
}

function columnOf(text: string, node: Node): number {
  const start = node.range?.[0] ?? 0;
  return start - (text.lastIndexOf("\n", start) + 1);
}

/** Where a node's own text ends. A block's range also covers the comments that follow it. */
function endOf(node: Node): number {
  const last = (isMap(node) || isSeq(node)) && !node.flow ? lastIn(node) : undefined;
  return last ? endOf(last) : (node.range?.[1] ?? 0);
}

function lastIn(collection: YAMLMap | YAMLSeq): Node | undefined {
  if (isSeq(collection)) return collection.items.at(-1) as Node | undefined;
  const pair = collection.items.at(-1);
  return (pair?.value ?? pair?.key) as Node | undefined;
}

function appendLines(text: string, after: Node, lines: string[]): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const at = text.indexOf("\n", endOf(after) - 1) + 1;
  if (at === 0) return text + newline + lines.join(newline);
  return text.slice(0, at) + lines.join(newline) + newline + text.slice(at);
}

function appendInFlow(text: string, collection: YAMLMap | YAMLSeq, addition: string): string {
  const last = lastIn(collection);
  const at = last ? endOf(last) : (collection.range?.[0] ?? 0) + 1;
  return text.slice(0, at) + (last ? ", " : "") + addition + text.slice(at);
}
