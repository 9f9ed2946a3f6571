// Edits JSON in the style that it is written in. The library's own editor reformats neighbouring
// lines; here, removing what was appended gives back the same text.
import { escapedJson } from "../../src/platform/json.ts";
import { type JsonNode, lineAt, readDocument, withoutComments } from "../../src/platform/jsonc.ts";
import { lineEndOf } from "./encoding.ts";

/** A mistake in a text, to which the caller adds the file's name. */
export class TextMistake extends Error {
  constructor(readonly line: number, message: string) {
    super(message);
  }
}

export const endOf = (node: JsonNode): number => node.offset + node.length;
export const childrenOf = (node: JsonNode | undefined): JsonNode[] => node?.children ?? [];
export const sourceOf = (text: string, node: JsonNode): string =>
  text.slice(node.offset, endOf(node));

/** The top-level object, or undefined for a text with no value. Throws a `TextMistake`. */
export function parseObject(text: string, dialect: "json" | "jsonc"): JsonNode | undefined {
  const { root, mistakes: [mistake] } = readDocument(text, dialect === "json");
  if (mistake) throw new TextMistake(mistake.line, mistake.message);
  return expectType(text, root, "object", "the file");
}

export function expectType(
  text: string,
  node: JsonNode | undefined,
  type: "object" | "array",
  label: string,
): JsonNode | undefined {
  if (!node || node.type === type) return node;
  const brackets = type === "object" ? "{ }" : "[ ]";
  throw new TextMistake(lineAt(text, node.offset), `${label} must be an ${type}, in ${brackets}`);
}

export function splice(text: string, start: number, end: number, insert: string = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}

/** Adds an item to an array, or with `name` a member to an object. */
export function append(text: string, container: JsonNode, value: unknown, name?: string): string {
  const label = (lead: string) =>
    name === undefined ? "" : `${JSON.stringify(name)}:${lead ? " " : ""}`;
  const entry = (lead: string) => lead + label(lead) + render(text, value, lead);
  const last = childrenOf(container).at(-1);
  if (last) {
    const lead = leadOf(text, last);
    // A comment stays beside the value that it describes.
    const [comment = "", comma] = /^[ \t]*(,?)[ \t]*\/\/.*/.exec(text.slice(endOf(last))) ?? [];
    const separator = comma ? comment : `,${comment}`;
    const next = comment && !lead.includes("\n") ? lineEndOf(text) : lead;
    return splice(text, endOf(last), endOf(last) + comment.length, separator + entry(next));
  }
  const [start, end] = [container.offset + 1, endOf(container) - 1];
  const comments = text.slice(start, end).trimEnd();
  const isOneLine = container.parent && !text.trim().includes("\n");
  const outer = isOneLine ? "" : lineEndOf(text) + indentAt(text, container.offset);
  const close = comments ? text.slice(start + comments.length, end) : outer;
  return splice(text, start, end, comments + entry(outer && outer + indentUnit(text)) + close);
}

export function replace(text: string, node: JsonNode, value: unknown): string {
  const spansLines = sourceOf(text, node).includes("\n");
  const lead = spansLines ? lineEndOf(text) + indentAt(text, node.offset) : "";
  return splice(text, node.offset, endOf(node), render(text, value, lead));
}

/** Takes out an item or member that has a sibling, with its comma. Comments beside it stay. */
export function removeChild(text: string, child: JsonNode): string {
  const siblings = childrenOf(child.parent);
  const index = siblings.indexOf(child);
  const [left, right] = index > 0 ? [siblings[index - 1], child] : [child, siblings[1]];
  const between = text.slice(endOf(left), right.offset);
  const comma = withoutComments(between).indexOf(",");
  const kept = splice(between, comma, comma + 1);
  if (index === 0) return splice(text, child.offset, right.offset, kept.trimStart());
  // A comment to the end of its line must not swallow what follows.
  const needsLineEnd = kept.includes("//") && !/^[ \t]*\r?\n/.test(text.slice(endOf(child)));
  return splice(text, endOf(left), endOf(child), needsLineEnd ? kept : kept.trimEnd());
}

/** On one line, unless `lead`, the space before the value, starts a line. */
function render(text: string, value: unknown, lead: string): string {
  // As ASCII, so that the host reads it rightly whatever encoding the rest of the file has.
  const indent = lead.includes("\n") ? indentUnit(text) : undefined;
  return escapedJson(value, /[^\0-~]/g, indent).replaceAll("\n", lead);
}

function leadOf(text: string, node: JsonNode): string {
  const before = text.slice(0, node.offset);
  const space = before.slice(before.trimEnd().length);
  return space.includes("\n") ? lineEndOf(text) + indentAt(text, node.offset) : space && " ";
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
}

function indentUnit(text: string): string {
  return /\n([ \t]{1,8})"/.exec(text)?.[1] ?? "  ";
}
