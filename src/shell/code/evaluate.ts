// Reads inline code once, front to back, working out plain values and reporting each call.
import { UNKNOWN } from "../run.ts";
import type { Budget } from "../limits.ts";
import type { Token } from "./tokens.ts";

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
  constant(name: string): string;
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
/** Perl and Ruby call these without parentheses. */
const BARE_CALL = /^(unlink|system|rmtree|(File|FileUtils)\.\w+)$/;

export function evaluate(tokens: readonly Token[], semantics: Semantics, budget: Budget): void {
  const variables = new Map<string, Value>();
  let at = 0;
  const isSymbol = (text: string) => tokens[at]?.kind === "symbol" && tokens[at].text === text;
  const take = (text: string) => isSymbol(text) && ++at > 0;

  function sequence(closer: string, depth: number): Value[] {
    budget.step(depth, 0);
    const values: Value[] = [];
    while (at < tokens.length && !take(closer)) {
      if (take(",") || take(";") || take("\n")) continue;
      const { kind, text: key } = tokens[at];
      const operator = kind !== "symbol" && tokens[at + 1]?.kind === "symbol" &&
        tokens[at + 1].text;
      const isLoop = kind === "name" && /^(in|of)$/.test(tokens[at + 1]?.text ?? "");
      if (operator === "=" || operator === ":" || isLoop) {
        at += 2;
        const value = expression(depth);
        if (isLoop) variables.set(key, value.items?.[0] ?? OPAQUE_VALUE);
        else if (operator === "=" && closer !== ")") variables.set(key, value);
        values.push({ ...value, key });
      } else values.push(expression(depth));
    }
    return values;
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
      return { name, text: semantics.constant(name) };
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
      const value = variables.get(token.text);
      return { text: semantics.constant(token.text), ...value, name: value?.name ?? token.text };
    }
    if (token.kind === "string") {
      const fill = (_: string, name: string) =>
        budget.text(variables.get(name)?.text ?? semantics.constant(name));
      return { text: token.interpolates ? token.text.replace(FIELD, fill) : token.text };
    }
    if (!Object.hasOwn(CLOSERS, token.text)) return OPAQUE_VALUE;
    const items = sequence(CLOSERS[token.text], depth + 1);
    return token.text === "(" && items.length === 1 ? items[0] : { text: UNKNOWN, items };
  }

  sequence("", 0);
}

const MAX_VALUE = 1 << 16;
const FIELD = /[$#]?\{([^{}]{0,200})\}/g;
