// Takes the contents of files out of a command or a verdict, before it is stored.
import { count } from "../platform/text.ts";
import { isSecretFile } from "../secrets/secret_files.ts";

const HEREDOC = /(?<!<)<<(-?) {0,3}\\?(?:["']([^"'\\]{1,60})|([A-Za-z_][\w.-]{0,60}))/g;
const WRITES_A_FILE = /\b(cat|tee|patch|apply_patch|apply|dd|sponge)\b|(?<![2&])>/;
const FEEDS_A_PROGRAM = /\| {0,3}(sudo )?((ba|z)?sh|psql|mysql|sqlite3|python3?|node)\b/;
/**
 * A patch, a script's long string and what is echoed. The groups are the opening, the text, the
 * closing, and an empty one that matches when the text turns out to be no file's.
 */
const QUOTED_TEXTS = [
  /(\*\*\* Begin Patch)([^]*?)(\*\*\* End Patch|$)/g,
  /(?<!\\)("""|'{3})([^]*?)(\1|$())/g,
  /(?<=\b(?:echo|printf|-e|%s["']?) )(["'])([^]*?)((?<!\\)\1|$)(?: ?(?:>|\| ?(?:sudo )?tee\b)|())/g,
];
/** The groups are the program, what it prints, and the redirection with its file. */
const PRINTED_TO_A_FILE =
  /\b((?:echo|printf) )((?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'|[^"'\n;&|>]){1,2000}?)( ?(?:>>?|\| ?(?:sudo )?tee(?: -a)?) ?["']?([^\s"';&|<>]{1,300}))/g;
/** The groups are all up to the text, and the file. */
const HERE_STRING_TO_A_FILE =
  /((?:>>?|\btee(?: -a)?) ?["']?([^\s"';&|<>]{1,300})["']? ?<<< ?)(?:"[^"]*"|'[^']*'|\S+)/g;
const MAX_SEARCHED_LENGTH = 6000;

const isSecret = (file: string): boolean => isSecretFile(`/${file}`, true);
const leftOut = (lines: number): string => `[${count(lines, "line")} left out]`;

/** The journal never holds a file's contents, even where a command carries them. */
export function withoutFileContents(command: string): string {
  const text = withoutLongTexts(command);
  const prints = ["echo ", "printf ", "<<<"].some((sign) => text.includes(sign));
  return prints && />|\btee /.test(text) ? withoutSecretLines(text) : text;
}

/** One line stays, as in `echo dist >> .gitignore`, unless it goes into a secret file. */
function withoutSecretLines(command: string): string {
  return command.slice(0, MAX_SEARCHED_LENGTH)
    .replace(
      PRINTED_TO_A_FILE,
      (whole, program, text, rest, file) =>
        isSecret(file) && !text.includes(" left out]") ? program + leftOut(1) + rest : whole,
    )
    .replace(
      HERE_STRING_TO_A_FILE,
      (whole, start, file) => isSecret(file) ? `${start}"${leftOut(1)}"` : whole,
    ) + command.slice(MAX_SEARCHED_LENGTH);
}

function withoutLongTexts(command: string): string {
  if (!command.includes("\n") && !command.includes("\\n")) return command;
  return QUOTED_TEXTS.reduce(
    (result, pattern) =>
      result.replace(pattern, (whole, opening: string, text: string, _closing, goesToNoFile) => {
        const lines = text.trim().split(/\n|\\n(?!$)/).length;
        if (lines < 2 || goesToNoFile === "") return whole;
        return opening + leftOut(lines) + whole.slice(opening.length + text.length);
      }),
    withoutHereDocuments(command),
  );
}

/** Continued lines are joined, so that an option stays beside its value for the redaction. */
function withoutHereDocuments(command: string): string {
  const lines = command.split(/\r?\n/);
  const kept: string[] = [];
  for (let at = 0; at < lines.length;) {
    const parts = [lines[at++]];
    while (lines[at - 1].endsWith("\\") && at < lines.length) parts.push(lines[at++]);
    const line = parts.join("\n").replace(/ ?\\\n\s*/g, " ");
    kept.push(line);
    for (const isEnd of endsOfContents(line)) {
      const start = at;
      while (at < lines.length && !isEnd(lines[at])) at++;
      if (at > start) kept.push(leftOut(at - start));
      if (at < lines.length) kept.push(lines[at++]);
    }
  }
  return kept.join("\n");
}

/** For each text that the line opens for a file, the test for the line that closes it. */
function endsOfContents(line: string): ((next: string) => boolean)[] {
  if (/(^|[\s=(,])@["']$/.test(line)) return [(next) => /^["']@/.test(next)];
  if (!line.includes("<<") || !WRITES_A_FILE.test(line) || FEEDS_A_PROGRAM.test(line)) return [];
  return [...line.matchAll(HEREDOC)].map(([, dash, quoted, bare]) => (next) =>
    (dash ? next.trimStart() : next) === (quoted ?? bare)
  );
}

/** A checker's finding may quote its line, so of one in a secret file only the place stays. */
export function withoutSecretFindings(text: string): string {
  return text.replace(
    /^ {0,4}([^\s:]{1,300}):\d+\b.*$/gm,
    (line, file) => isSecret(file) ? line.replace(/(:\d+).*/, "$1: [left out]") : line,
  );
}
