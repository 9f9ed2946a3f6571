// The JSX elements of a source file. It is a tolerant scanner, and what it cannot follow it skips.

export interface Element {
  readonly name: string;
  /** The source between the name and the closing `>`. */
  readonly attributes: string;
  readonly offset: number;
  readonly parent: Element | undefined;
  /** Rendered elsewhere in the page, whatever its parent in the source. */
  readonly inPortal: boolean;
  /** The source of the condition on which it is shown, when it follows `&&` or `?`. */
  readonly condition: string | undefined;
}

const MAX_SPAN = 5000;
const MAX_DEPTH = 200;
/** Each may cost a scan, and no file written by hand has more. */
const MAX_TAGS = 4000;
const TOKEN =
  /(?<![\w"'*.])\/\*[^]*?(?:\*\/|$)|(?<![:\w"'])\/\/.*|\bcreatePortal\(|<\/([\w.:-]*) *>|<([A-Za-z][\w.:-]*|(?=>))/g;

/** The offset of the first `closer` outside brackets and strings, or -1. */
export function findCloser(source: string, from: number, closer: string): number {
  const end = Math.min(source.length, from + MAX_SPAN);
  for (let at = from, depth = 0, quote = ""; at < end; at++) {
    const character = source[at];
    if (quote) {
      if (character === "\\") at++;
      else if (character === quote) quote = "";
    } else if (depth === 0 && character === closer) return at;
    else if (character === "/" && source[at + 1] === "/") {
      at = `${source.slice(at, end)}\n`.indexOf("\n") + at;
    } else if (`"'\``.includes(character) && !/\w/.test(source[at - 1])) quote = character;
    else if ("({".includes(character)) depth++;
    else if (")}".includes(character) && --depth < 0) return -1;
    else if (depth === 0 && character === "<" && closer === ">") return -1;
  }
  return -1;
}

export function elementsOf(source: string): Element[] {
  const elements: Element[] = [];
  const open: Element[] = [];
  const portalled = new Set(
    [...source.matchAll(/createPortal\(\s*(\w+)/g)].map(([, name]) => name),
  );
  let portalEnd = -1;
  const tokens = new RegExp(TOKEN);
  for (let token, tags = 0; tags < MAX_TAGS && (token = tokens.exec(source));) {
    const { 0: text, 1: closing, 2: name, index: offset } = token;
    if (text === "createPortal(" && offset > portalEnd) {
      portalEnd = endOfCall(source, tokens.lastIndex);
    } else if (closing !== undefined) {
      const index = open.findLastIndex((element) => element.name === closing);
      if (index >= 0) open.length = index;
    } else if (name !== undefined) {
      // `useState<string>` is a type argument, but `Text<b>` inside an element is a tag.
      if (open.length === 0 && /[\w)\]]/.test(source[offset - 1] ?? "")) continue;
      tags++;
      const end = findCloser(source, tokens.lastIndex, ">");
      if (end < 0) continue;
      const parent = open.at(-1);
      const lead = source.slice(Math.max(0, offset - 200), offset);
      const variable = /\b(\w+) =[\s(]*$/.exec(lead)?.[1] ?? "";
      const element: Element = {
        name,
        attributes: source.slice(tokens.lastIndex, end),
        offset,
        parent,
        inPortal: offset < portalEnd || /portal|teleport/i.test(name) || portalled.has(variable) ||
          !!parent?.inPortal,
        condition: /\{((?:[^{}<]|< )*)(?:&&|\?)[\s(]*$/.exec(lead)?.[1],
      };
      elements.push(element);
      if (source[end - 1] !== "/" && open.length < MAX_DEPTH) open.push(element);
      // An attribute may hold elements too, as a render prop does.
      if (!/[{(>?:&]\s*<[A-Za-z>]/.test(element.attributes)) tokens.lastIndex = end + 1;
    }
  }
  return elements;
}

/** Text between tags may hold stray quotes, so only parentheses are counted. */
function endOfCall(source: string, from: number): number {
  let at = from;
  for (let depth = 1; depth > 0 && at < source.length; at++) {
    if (source[at] === "(") depth++;
    else if (source[at] === ")") depth--;
  }
  return at;
}

/** The source of an attribute's value, without its braces or quotes. */
export function attributeOf({ attributes }: Element, name: string): string | undefined {
  const match = new RegExp(`(?:^|\\s)${name}\\s*=\\s*(["'{])`).exec(attributes);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const end = match[1] === "{"
    ? findCloser(attributes, start, "}")
    : attributes.indexOf(match[1], start);
  return end < 0 ? undefined : attributes.slice(start, end);
}
