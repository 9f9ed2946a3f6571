// A rough tokenizer for Python, JavaScript, Ruby, Perl and PHP: enough to tell code from text.

export interface CodeToken {
  readonly kind: "string" | "name" | "symbol";
  /** For a string, what is between the quotes. */
  readonly text: string;
  /** For a string, whether it may hold `{name}`, `${name}` or `#{name}`. */
  readonly interpolates?: boolean;
}

const BEFORE_A_VALUE = /^([(,=:[!&|?;{\n]|=>|[=!]==?|return)$/;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t" };

export function tokenize(code: string, isJavaScript: boolean): CodeToken[] {
  const tokens: CodeToken[] = [];
  const next = /([rbf]{0,2})("""|'''|["'`])|[$\w]+|\/[/*]|[=!<>]=+|=>|::|\S|\n/gi;
  const skipTo = (end: string) => {
    const at = code.indexOf(end, next.lastIndex);
    next.lastIndex = at < 0 ? code.length : at + (end === "\n" ? 0 : end.length);
  };
  for (let match; (match = next.exec(code));) {
    const [text, prefix, quote] = match;
    const last = tokens.at(-1);
    const startsPattern = isJavaScript && text === "/" &&
      (!last || (last.kind !== "string" && BEFORE_A_VALUE.test(last.text)));
    if (quote || startsPattern) {
      const from = next.lastIndex;
      const end = quote ?? "/";
      let to = from;
      while (to < code.length && !code.startsWith(end, to)) to += code[to] === "\\" ? 2 : 1;
      next.lastIndex = to + end.length;
      const raw = code.slice(from, to);
      tokens.push({
        kind: "string",
        text: /r/i.test(prefix) ? raw : raw.replace(/\\(.)/gs, (_, c) => ESCAPES[c] ?? c),
        interpolates: quote === "`" || /f/i.test(prefix ?? "") || raw.includes("#{"),
      });
    } else if (text === (isJavaScript ? "//" : "#")) skipTo("\n");
    else if (isJavaScript && text === "/*") skipTo("*/");
    else tokens.push({ kind: /^[$\w]/.test(text) ? "name" : "symbol", text });
  }
  return tokens;
}
