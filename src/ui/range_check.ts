// An `onChange` that refuses or alters a number while it is still being typed.
import { attributeOf, type Element, findCloser } from "./elements.ts";

const BOUND = String.raw`(?:-?\d[\d_.]{0,20}|[\w.]{0,30}(?:min|max)\w{0,30})`;
const COMPARISON = new RegExp(
  String
    .raw`(?<!length ?)(?<![=<>])[<>]=? ?(${BOUND})|(?<![\w.])(${BOUND}) ?[<>]=?(?! ?[\w.]{0,60}length)`,
  "gi",
);

/** The handler's source: written in place, or declared under its name in the same file. */
function handlerOf(element: Element, source: string): string {
  const value = attributeOf(element, "onChange")?.trim() ?? "";
  const name = /^(?:this\.)?(\w+)$/.exec(value)?.[1] ?? /=> *(\w+)\([^]*\)$/.exec(value)?.[1];
  const declared = name &&
    new RegExp(`(?:\\bfunction ${name}\\b|\\b${name}(?:: [^=;\\n]{1,99})? = )`).exec(source);
  if (!declared) return value;
  const lead = /^[^;]{0,300}?(?:=>\s*|\)(?:: *\w+)? *(?=\{))/.exec(
    source.slice(declared.index, declared.index + 400),
  );
  if (!lead) return value;
  // The body, a block or an expression, ends with its statement.
  const start = declared.index + lead[0].length;
  const ends = source[start] === "{"
    ? [findCloser(source, start + 1, "}")]
    : [";", "\n", ","].map((closer) => findCloser(source, start, closer));
  return `${value}\n${
    source.slice(start, ends.filter((end) => end > 0).sort((a, b) => a - b)[0] ?? start)
  }`;
}

export function blocksPartialInput(element: Element, source: string): boolean {
  if (/^(range|checkbox|radio|file|color)$/.test(attributeOf(element, "type") ?? "")) return false;
  if (/select|slider|checkbox|switch|radio|pagina|tabs|rating/i.test(element.name)) return false;
  const handler = handlerOf(element, source);
  if (!/\b(value|valueAsNumber|Number|parseInt|parseFloat)\b/.test(handler)) return false;
  // What was typed is kept, whatever is checked after that.
  const untilCheck = handler.split(/\bif *\(|&&|\?(?![.?])|Math\.|\bclamp/, 1)[0];
  const alias = /(\w+) = \w+\.(?:target|currentTarget)\.value\b(?!\.)/.exec(untilCheck)?.[1] ??
    "value";
  const keeps = new RegExp(String.raw`\bset[A-Z]\w*\((\w+\.\w+\.value|value|raw|text|${alias})\)`);
  if (keeps.test(untilCheck)) return false;
  if (/\bclamp\w*\(|Math\.(max|min)\(/.test(handler)) return true;
  // A check that only shows an error lets the typing go on.
  const guards = /\bif *\(|&& *(set|on)[A-Z]| \? /.test(handler) &&
    (/\breturn\b/.test(handler) || !/error|invalid|warn/i.test(handler));
  return guards &&
    [...handler.matchAll(COMPARISON)].some(([, left, right]) => Number(left ?? right) !== 0);
}
