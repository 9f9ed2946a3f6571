// A command line for the shell that will run it.
import { singleQuoted } from "../../platform/text.ts";

export type Dialect = "posix" | "powershell" | "cmd" | "bash-or-powershell";

/** PowerShell reads curly quotes as straight ones. */
const SINGLE_QUOTES = /['\u2018-\u201b]/g;
const SINGLE_QUOTE_RUNS = /(['\u2018-\u201b]+)/;

const isPlain = (word: string): boolean => /^[\w/:.-]+$/.test(word);

const QUOTE: Readonly<Record<Dialect, (word: string) => string>> = {
  posix: singleQuoted,
  powershell: (word) => `'${word.replace(SINGLE_QUOTES, "$&$&")}'`,
  cmd(word) {
    if (!/%[^%]+%/.test(word)) return `"${word}"`;
    throw new Error(`cmd.exe would expand the % signs in ${word}. Set CLAWBACK_HOME elsewhere.`);
  },
  // PowerShell runs a word that starts bare, and both shells join the quoted parts that follow.
  "bash-or-powershell"(word) {
    const start = /^(?:[A-Za-z]:)?\/*/.exec(word)![0];
    return start + word.slice(start.length).split(SINGLE_QUOTE_RUNS)
      .map((part, i) => part && (i % 2 === 0 ? `'${part}'` : `"${part}"`)).join("");
  },
};

export function quote(word: string, dialect: Dialect): string {
  return isPlain(word) ? word : QUOTE[dialect](word);
}

/** A plain path comes out bare, which every shell runs alike. */
export function commandLine(words: readonly string[], dialect: Dialect): string {
  const line = words.map((word) => quote(word, dialect)).join(" ");
  return dialect === "powershell" && !isPlain(words[0]) ? `& ${line}` : line;
}
