// Reads inline code once, front to back, working out plain values and reporting each call.
import { UNKNOWN } from "../run.ts";
import type { Budget } from "../limits.ts";
import type { CodeToken } from "./tokens.ts";

export interface Value {
  /** The string or path that it stands for. */
  readonly text: string;
  /** The dotted name by which it was reached, such as `os.path.join`. */
  readonly name?: string;
  readonly items?: readonly Value[];
  /** A `pathlib` path, whose methods act on it. */
  readonly isPath?: boolean;
  /** The keyword or key under which it was passed. */
  readonly key?: string;
}

export const OPAQUE_VALUE: Value = { text: UNKNOWN };

export interface Semantics {
  call(name: string, args: readonly Value[], receiver: Value): Value;
  /** The value of a dotted name, such as `process.env.HOME`. */
  constant(name: string, owner?: Value): Value;
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const DECLARES = /^(import|from|for|def|function|lambda)$/;
const ARROW = /^(, \w+ )?(\) )?=>/;
const IMPORT = /^(?:from (\w+) )?import (.+)/;
/** Perl and Ruby call these without parentheses. */
const BARE_CALL = /^(unlink|system|rmtree|(File|FileUtils)\.\w+)$/;

export function evaluate(tokens: readonly CodeToken[], semantics: Semantics, budget: Budget): void {
  const variables = new Map<string, Value>();
  let at = 0;
  const isSymbol = (text: string) => tokens[at]?.kind === "symbol" && tokens[at].text === text;
  const take = (text: string) => isSymbol(text) && ++at > 0;

  function sequence(closer: string, depth: number): Value[] {
    budget.step(depth, 0);
    const values: Value[] = [];
    while (at < tokens.length && !take(closer)) {
      if (take(",") || take(";") || take("\n")) continue;
      // Perl's `my $file` is one argument.
      if (tokens[at].text === "my" && tokens[at + 1]?.text[0] === "$") at++;
      if (declaration()) continue;
      const { kind, text: key } = tokens[at];
      const operator = kind !== "symbol" && tokens[at + 1]?.kind === "symbol" &&
        tokens[at + 1].text;
      const before = tokens[at - 1]?.text ?? "";
      const isLoop = /^(for|const|let|var)$/.test(before) &&
        /^(in|of)$/.test(tokens[at + 1]?.text ?? "");
      if (operator === "+" && tokens[at + 2]?.text === "=") {
        at += 3;
        const text = (variables.get(key)?.text ?? UNKNOWN) + expression(depth).text;
        variables.set(key, { text: text.length > MAX_VALUE ? UNKNOWN : text });
      } else if (operator === "=" || operator === ":" || isLoop) {
        at += 2;
        const value = expression(depth);
        if (isLoop) loop(key, value.items ?? [], depth);
        else if (operator === "=" && closer !== ")") {
          // In `a, b = x, y`, the value next to the sign is not that of `b`.
          variables.set(key, before === "," && isSymbol(",") ? OPAQUE_VALUE : value);
        }
        values.push({ ...value, key });
      } else values.push(expression(depth));
    }
    return values;
  }

  /** Names that an import binds, or that a loop or a function takes over from the code around it. */
  function declaration(): boolean {
    const { kind, text } = tokens[at];
    if (kind !== "name") return false;
    const isParameter = ARROW.test(tokens.slice(at + 1, at + 6).map(({ text }) => text).join(" "));
    if (isParameter || tokens[at - 1]?.text === "as") variables.delete(text);
    if (!DECLARES.test(text)) return false;
    const rest = tokens.slice(at + 1, at + 40);
    const until = (end: RegExp) => {
      const cut = rest.findIndex((token) => end.test(token.text));
      return rest.slice(0, Math.max(cut, 0)).map((token) => token.text);
    };
    if (text === "import" || text === "from") {
      if (rest[0]?.kind !== "name") return false;
      const words = [text, ...until(/^[;\n]$/)];
      const [, module = "", list = ""] = IMPORT.exec(words.join(" ")) ?? [];
      at += words.length - 1;
      for (const entry of list.split(" , ")) {
        const [name, alias = name] = entry.replaceAll(" . ", ".").split(" as ");
        variables.set(alias, { text: UNKNOWN, name: module ? `${module}.${name}` : name });
      }
    } else for (const name of until(/^(in|of|[):])$/)) variables.delete(name);
    return ++at > 0;
  }

  /** The first statement of the body is read for each item, and the rest of it for the last. */
  function loop(name: string, items: readonly Value[], depth: number): void {
    const from = at;
    for (const item of items.slice(0, -1).slice(0, MAX_LOOPED)) {
      if (!budget.iterate() || depth > 1) break;
      while (take(")") || take(":") || take("\n")) continue;
      variables.set(name, item);
      expression(depth + 2);
      budget.step(depth, (at - from) >> 4);
      at = from;
    }
    variables.set(name, items.at(-1) ?? OPAQUE_VALUE);
  }

  function expression(depth: number): Value {
    let value = postfix(depth);
    while (isSymbol("+") || isSymbol("/")) {
      const glue = tokens[at++].text === "/" ? "/" : "";
      const text = value.text + glue + postfix(depth).text;
      value = { text: text.length > MAX_VALUE ? UNKNOWN : text, isPath: value.isPath };
    }
    // A format or a choice makes the value something else.
    return isSymbol("%") || isSymbol("?") ? OPAQUE_VALUE : value;
  }

  function postfix(depth: number): Value {
    let value = primary(depth);
    let receiver = OPAQUE_VALUE;
    const named = (member: string): Value => {
      const name = `${value.name?.slice(-100) ?? ""}.${member}`;
      receiver = value;
      return { ...semantics.constant(name, value), name };
    };
    for (;;) {
      if ((isSymbol(".") || isSymbol("::")) && tokens[at + 1]?.kind === "name") {
        value = named(tokens[(at += 2) - 1].text);
      } else if (take("(")) {
        value = semantics.call(value.name ?? "", sequence(")", depth + 1), receiver);
      } else if (take("[")) value = named(sequence("]", depth + 1)[0]?.text ?? "");
      else if (tokens[at]?.kind === "string" && BARE_CALL.test(value.name ?? "")) {
        return semantics.call(value.name!, sequence(";", depth + 1), receiver);
      } else return value;
    }
  }

  function primary(depth: number): Value {
    const token = tokens[at++];
    if (!token) return OPAQUE_VALUE;
    if (token.kind === "name") {
      if (/^\d+$/.test(token.text)) return { text: token.text };
      const value = variables.get(token.text);
      return { ...semantics.constant(token.text), ...value, name: value?.name ?? token.text };
    }
    if (token.kind === "string") {
      const fill = (_: string, name: string) =>
        budget.text((variables.get(name) ?? semantics.constant(dotted(name))).text);
      return { text: token.interpolates ? token.text.replace(FIELD, fill) : token.text };
    }
    if (!Object.hasOwn(CLOSERS, token.text)) return OPAQUE_VALUE;
    const items = sequence(CLOSERS[token.text], depth + 1);
    return token.text === "(" && items.length === 1 ? items[0] : { text: UNKNOWN, items };
  }

  sequence("", 0);
}

/** `os.environ["HOME"]` as `os.environ.HOME`. */
const dotted = (name: string): string => name.replace(/\[["'](\w+)["']\]$/, ".$1");

const MAX_LOOPED = 20;
const MAX_VALUE = 1 << 16;
const FIELD = /[$#]?\{([^{}]{0,200})\}/g;
