// A tolerant parser for PowerShell: commands, pipes, strings and groups, but no operators.
import type { Budget } from "../limits.ts";

export type WordPart =
  | { readonly kind: "text"; readonly text: string; readonly quoted: boolean }
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "group" | "block" | "table"; readonly body: Pipeline[] };

/** Parts with no space between them. */
export type Word = readonly WordPart[];
/** Operators such as `=`, `,` and `>` are words of one unquoted text. */
export type ParsedCommand = readonly Word[];
export interface Pipeline {
  readonly commands: Word[][];
  /** Set after `&&` or `||`. */
  readonly joinedBy?: "and" | "or";
}

const SPACE = /(?:[ \t\r]|`\r?\n)+|<#[^]*?(?:#>|$)|#[^\n]*/y;
const SEPARATOR = /&&|\|\||[;\n|]/y;
const OPERATOR = /[1-6*]?>>?(?:&\d)?|[,&]|\+?=/y;
const VARIABLE = /\$(?:\{([^}]*)\}?|((?:[a-z]+:)?\w+))/iy;
const BARE = /[^\s;|&(){}'"“”‘’$,>`@]+|[$@]/y;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

const text = (text: string, quoted: boolean): WordPart => ({ kind: "text", text, quoted });

export function parsePowerShell(source: string, budget: Budget, startDepth: number): Pipeline[] {
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) at = pattern.lastIndex;
    return match;
  };

  function pipelines(closer: string, depth: number): Pipeline[] {
    const all: Pipeline[] = [{ commands: [[]] }];
    while (at < source.length) {
      if (take(SPACE)) continue;
      budget.step(depth);
      const pipeline = all[all.length - 1].commands;
      const command = pipeline[pipeline.length - 1];
      const separator = take(SEPARATOR)?.[0];
      if (separator === "|") pipeline.push([]);
      else if (separator) {
        const joinedBy = separator === "&&" ? "and" : separator === "||" ? "or" : undefined;
        if (command.length > 0) all.push({ commands: [[]], joinedBy });
      } else if (source[at] === ")" || source[at] === "}") {
        if (source[at++] === closer) break;
      } else {
        const operator = take(OPERATOR)?.[0];
        const parts = operator ? [text(operator, false)] : word(depth);
        if (parts.length > 0) command.push(parts);
      }
    }
    return all.filter(({ commands }) => commands[0].length > 0);
  }

  function word(depth: number): Word {
    const parts: WordPart[] = [];
    for (;;) {
      // `$x=1` is an assignment, `--key=value` one word.
      if (parts.length === 1 && parts[0].kind === "variable" && source[at] === "=") break;
      const opensString = parts.length === 0 && /["“”]/.test(source[at] ?? "");
      const more = part(depth);
      if (!more) break;
      for (const each of more) parts.push(each);
      // A backslash escapes nothing, so `"a \"b` is a string that ends in one, and a second word.
      if (more[0]?.kind === "block" || (opensString && source[at - 2] === "\\")) break;
    }
    // Some space that is no separator.
    if (parts.length === 0) at++;
    return parts;
  }

  function part(depth: number): WordPart[] | undefined {
    const opener = take(/[$@]?\(|@?\{|@['"]\r?\n|['"“”‘’]|`[^\r\n]/y)?.[0];
    if (!opener) {
      const found = variable();
      const bare = found ? undefined : take(BARE)?.[0];
      return found ? [found] : bare ? [text(bare, false)] : undefined;
    }
    if (opener.endsWith("(")) return [{ kind: "group", body: pipelines(")", depth + 1) }];
    if (opener.endsWith("{")) {
      return [{ kind: opener === "{" ? "block" : "table", body: pipelines("}", depth + 1) }];
    }
    if (opener[0] === "`") return [text(opener[1], true)];
    if (opener.startsWith("@'")) return [text(take(/([^]*?)(?:\r?\n'@|$)/y)![1], true)];
    if (opener.startsWith('@"')) return expandable(/\r?\n"@/y, depth);
    if (/["“”]/.test(opener)) return expandable(/["“”](?!")/y, depth);
    let value = "";
    do value += take(/([^'‘’]*)['‘’]?/y)![1] + (source[at] === "'" ? "'" : ""); while (take(/'/y));
    return [text(value, true)];
  }

  function variable(): WordPart | undefined {
    const match = take(VARIABLE);
    return match ? { kind: "variable", name: (match[1] ?? match[2]).toLowerCase() } : undefined;
  }

  function expandable(end: RegExp, depth: number): WordPart[] {
    const parts = [text("", true)];
    while (at < source.length && !take(end)) {
      if (take(/\$\(/y)) parts.push({ kind: "group", body: pipelines(")", depth + 1) });
      else parts.push(variable() ?? text(literal(), true));
    }
    return parts;
  }

  function literal(): string {
    const [plain, escaped] = take(/`([^])|""|[^`$"“”\r\n]+|[^]/y)!;
    return escaped ? ESCAPES[escaped] ?? escaped : plain === '""' ? '"' : plain;
  }

  return pipelines("", startDepth);
}

/** The word's text if it is written without quotes or variables. */
export function bareText(word: Word | undefined): string | undefined {
  const [only, other] = word ?? [];
  return only?.kind === "text" && !only.quoted && !other ? only.text : undefined;
}
