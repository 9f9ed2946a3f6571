// A passage to sentences of plain words, which is all that a language's patterns see.
import { citationOf, classOfCode, classOfShare, classOfWord } from "./literals.ts";

export interface Token {
  /** Lower case with contractions spelled out, a punctuation mark, or a class such as `<hash>`. */
  readonly word: string;
  /** What a class stands for. */
  readonly value: string;
  readonly isCode: boolean;
  readonly start: number;
  readonly end: number;
}

export interface Sentence {
  /** The passage, to which the tokens' offsets refer. */
  readonly source: string;
  readonly tokens: readonly Token[];
  /** The tokens' words, with one space between them. */
  readonly words: string;
  readonly isQuestion: boolean;
}

/** Spells out a language's contractions, as one or more words. */
export type Speller = (word: string) => string;

/** Longer sentences are read in pieces, which bounds the cost of every pattern. */
const MAX_TOKENS = 120;

const LETTERS = "[\\p{L}\\p{N}_/@#\\\\]";
/** What holds a word together: `re-ran`, `a.ts`, `a::b`, `1,000`. */
const JOINER = "(?:[-'’+]|\\.(?!_+(?!\\w))|::?(?=[\\w/])|(?<=\\d),(?=\\d{3}))";
const QUOTED = '"[^"]{1,400}"|“[^“”]{1,400}”|«[^«»]{1,400}»|~~[^~]{1,400}~~' +
  "|(?<!\\S)['‘][^'‘’]{1,200}['’](?!\\p{L})";
const TOKEN = new RegExp(
  [
    "`{1,3}(?<code>[^`]{1,400})`{1,3}",
    "\\[(?<label>[^[\\]]{1,200})\\]\\(<?(?<target>[^()\\s>]{1,400})>?\\)",
    `(?<quote>${QUOTED})`,
    "(?<ok>[✅✔✓☑🟢👍]|:white_check_mark:)",
    "(?<bad>[❌✗✘✖🔴⛔🚫])",
    "(?<open>[☐⬜⏳🔲❓❔⏸⏭])",
    "(?<stop>(?<![.!?…])[.!?…]+(?=[\\s*_)]|$))",
    "(?<dash>[—–→⇒·•|✨🎉🚀]|(?<= )(?:--?|[-=]>)(?= ))",
    `(?<word>(?:e\\.g\\.|i\\.e\\.)|[.~]{0,2}${LETTERS}{1,200}` +
    `(?:${JOINER}${LETTERS}{1,200}){0,20}%?)`,
    "[,;:()&+]",
  ].join("|"),
  "gu",
);

export function* sentencesOf(source: string, spell: Speller): Generator<Sentence> {
  const tokens: Token[] = [];
  const finish = (isQuestion: boolean): Sentence => {
    const words = tokens.map(({ word }) => word).join(" ");
    return { source, tokens: tokens.splice(0), words, isQuestion };
  };
  for (const match of source.matchAll(TOKEN)) {
    const { stop } = match.groups!;
    if (!stop) {
      const { word, value, isCode = false } = meaningOf(match, spell);
      const [start, end] = [match.index, match.index + match[0].length];
      for (const part of word.split(" ")) {
        if (part) addToken(tokens, { word: part, value, isCode, start, end });
      }
    }
    if (tokens.length >= (stop ? 1 : MAX_TOKENS)) yield finish(stop?.includes("?") ?? false);
  }
  if (tokens.length > 0) yield finish(false);
}

function meaningOf(
  match: RegExpMatchArray,
  spell: Speller,
): { word: string; value: string; isCode?: boolean } {
  const { code, label, target, dash, word } = match.groups!;
  const asCode = (value: string) => ({ word: classOfCode(value), value, isCode: true });
  if (code) return asCode(code.trim());
  if (target) {
    if (classOfWord(target) === "<pr>") return { word: "<pr>", value: target };
    const isFile = !target.includes("://") && citationOf(target, true);
    return asCode(isFile ? target : label.replaceAll("`", "").replace(/^(?=.*\.\w+$)/, "…"));
  }
  if (word) {
    const value = word.replace(/^_{1,2}|_{1,2}$/g, "");
    return { word: classOfWord(value) ?? spell(value.toLowerCase().replaceAll("’", "'")), value };
  }
  const value = match[0];
  const mark = ["quote", "ok", "bad", "open"].find((name) => match.groups![name]);
  return { word: mark ? `<${mark}>` : dash ? "—" : value, value };
}

/** What stands before the whole in "41 of the 43". Spellers turn their word for it into "of". */
const PART_OF = /<(?:n|zero)> (?:(tests?) )?(?:out )?of(?: the)?$/;
const YEAR = /^(?:in|nel) (?:19|20)\d\d$/;

/** Folds a share into one token, as `41/43` is, and tells a year from a count. */
function addToken(tokens: Token[], token: Token): void {
  const earlier = token.word === "<n>" ? tokens.slice(-5).map(({ word }) => word) : [];
  const share = PART_OF.exec(earlier.join(" "));
  if (share) {
    const [part, noun] = tokens.splice(-share[0].split(" ").length);
    tokens.push({ ...token, word: classOfShare(part.value, token.value), start: part.start });
    if (share[1]) tokens.push({ ...noun, end: token.end });
  } else if (YEAR.test(`${earlier.at(-1)} ${token.value}`)) {
    tokens.push({ ...token, word: "<year>" });
  } else tokens.push(token);
}
