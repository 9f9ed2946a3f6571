// JSON with comments, read with positions and edited in place.
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { parseJson } from "./json.ts";

export { applyEdits, createScanner, findNodeAtLocation, getNodeValue, modify } from "jsonc-parser";
export type { Node as JsonNode } from "jsonc-parser";

export interface JsonMistake {
  readonly line: number;
  readonly message: string;
}

export interface JsonDocument {
  /** As much as could be read. Undefined for a text with no value in it. */
  readonly root: Node | undefined;
  readonly mistakes: readonly JsonMistake[];
}

const WORDING: Readonly<Record<string, string>> = {
  InvalidSymbol: "unexpected text (names and strings need double quotes)",
  InvalidCommentToken: "comments are not allowed in this file",
  PropertyNameExpected: "a name in double quotes is missing, or a comma is left over",
  ValueExpected: "a value is missing, or a comma is left over",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "text follows the end of the value",
  UnexpectedEndOfString: "a string is not closed",
  InvalidEscapeCharacter: "a backslash in a string must be doubled",
};

/** Spaces take their place, so that every offset and line stays. */
export function withoutComments(text: string): string {
  return text.replace(
    /"[^"\\]*(?:\\[^][^"\\]*)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g,
    (match) => match[0] === '"' ? match : match.replace(/[^\r\n]/g, " "),
  );
}

/** Undefined for anything else, a trailing comma included. */
export const parseJsonWithComments = (text: string): unknown => parseJson(withoutComments(text));

/** From an offset to its line, for many offsets in one text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = [...text.matchAll(/\r\n?|\n/g)].map(({ index }) => index!);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

export const lineAt = (text: string, offset: number): number => lineFinder(text)(offset);

/** An object's names with their values, in order. Nothing for any other node. */
export function propertiesOf(node: Node | undefined): [name: string, value: Node][] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [name, value] = [] }) =>
    value ? [[String(name.value), value]] : []
  );
}

/** Of two equal names the last counts, as in `JSON.parse`. */
export const membersOf = (node: Node | undefined): Map<string, Node> => new Map(propertiesOf(node));

/** `strict` counts comments and trailing commas as mistakes. The text must have no BOM. */
export function readDocument(text: string, strict: boolean = false): JsonDocument {
  const errors: ParseError[] = [];
  const options = {
    allowTrailingComma: !strict,
    disallowComments: strict,
    allowEmptyContent: true,
  };
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, options);
  } catch {
    return { root, mistakes: [{ line: 1, message: "it is nested too deeply" }] };
  }
  const mistakes = errors.slice(0, 10).map(({ error, offset }) => {
    const code = printParseErrorCode(error);
    const message = WORDING[code] ?? code.replace(/\B[A-Z]/g, " $&").toLowerCase();
    return { line: lineAt(text, offset), message };
  });
  return { root, mistakes };
}
