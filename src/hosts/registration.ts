// Recognizes Clawback's own entries in a host's settings, and nobody else's.
import { asObject, asString, asStrings } from "../platform/json.ts";
import { normalize } from "../platform/paths.ts";
import { selfCommand } from "../platform/self.ts";
import { HOSTS } from "./mod.ts";

const WORD = /(?:'[^']*'|"[^"]*"|\\['" ]|[^\s'";&|<>()`])+/y;
const PIECE = /'((?:[^']|'')*)'|"([^"]*)"|\\(['" ])/g;

/** The words of a plain command in sh, PowerShell or cmd. Undefined when it is more than that. */
export function commandWords(command: string): string[] | undefined {
  const line = command.trim().replace(/^& */, "");
  const words: string[] = [];
  for (let at = 0; at < line.length;) {
    WORD.lastIndex = at;
    const word = WORD.exec(line)?.[0];
    if (!word) return undefined;
    words.push(word.replace(PIECE, (_, single, double, escaped) => {
      return single?.replaceAll("''", "'") ?? double ?? escaped;
    }));
    at += word.length;
    while (line[at] === " ") at++;
  }
  return words;
}

/**
 * Whether a handler is exactly `<program> hook <host>`, where the program is named clawback, is the
 * running one, or is among `known`, each given as its words.
 */
export function isOurHandler(
  handler: unknown,
  known: readonly (readonly string[])[] = [],
): boolean {
  const { command, args } = asObject(handler);
  const text = asString(command) ?? "";
  const words = Array.isArray(args) ? [text, ...asStrings(args)] : commandWords(text) ?? [];
  const program = words.slice(0, -2).map(normalize);
  if (words.at(-2) !== "hook" || !HOSTS.some(({ name }) => name === words.at(-1))) return false;
  if (program.length === 1 && /(^|\/)clawback(\.exe)?$/i.test(program[0])) return true;
  return [selfCommand(), ...known].some((own) =>
    own.map(normalize).join("\0") === program.join("\0")
  );
}
