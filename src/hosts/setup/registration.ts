// Recognizes Clawback's own entries in a host's settings, and nobody else's.
import { asArray, asObject, asString, asStrings, type JsonObject } from "../../platform/json.ts";
import { normalize } from "../../platform/paths.ts";
import { selfCommand } from "../../platform/self.ts";

const WORD = /(?:'[^']*'|"[^"]*"|\\['" ]|[^\s'";&|<>()`])+/y;
const PIECE = /'((?:[^']|'')*)'|"([^"]*)"|\\(['" ])/g;

/** Ends the command that an administrator registers. */
export const MANAGED_FLAG = "--managed";

/** What may follow our command, so that it fails open. The last is PowerShell's, which before 7 has no `||`. */
export const FAIL_OPEN = ["|| true", "|| exit 1", "; exit 0"] as const;

export function failOpenPartOf(command: string): string | undefined {
  return FAIL_OPEN.find((ending) => command.trim().endsWith(ending));
}

/** The words of a plain command in sh, PowerShell or cmd. Undefined when it is more than that. */
export function commandWords(command: string): string[] | undefined {
  const line = command.trim().slice(0, -(failOpenPartOf(command)?.length ?? 0) || undefined)
    .replace(/^& */, "").trim();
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

export function wordsOf(handler: unknown): string[] {
  const { command, args } = asObject(handler);
  const text = asString(command) ?? "";
  return Array.isArray(args) ? [text, ...asStrings(args)] : commandWords(text) ?? [];
}

/**
 * Whether a handler is exactly `<program> hook <host>`, where the program is named clawback, is the
 * running one, or is among `known`, each given as its words.
 */
export function isOurHandler(
  handler: unknown,
  known: readonly (readonly string[])[] = [],
): boolean {
  const words = wordsOf(handler).filter((word) => word !== MANAGED_FLAG);
  const program = words.slice(0, -2).map(normalize);
  if (words.at(-2) !== "hook" || !/^[a-z]+$/.test(words[words.length - 1])) return false;
  if (program.length === 1 && /(^|\/)clawback(\.exe)?$/i.test(program[0])) return true;
  return [selfCommand(), ...known].some((own) =>
    own.map(normalize).join("\0") === program.join("\0")
  );
}

/** One handler in a hooks file, which goes by event, then group, then handler. */
export interface Registration {
  readonly event: string;
  readonly groupIndex: number;
  readonly handlerIndex: number;
  readonly matcher: unknown;
  readonly handler: JsonObject;
}

export function ourRegistrations(settings: JsonObject): Registration[] {
  return Object.entries(asObject(settings.hooks)).flatMap(([event, groups]) =>
    asArray(groups).map(asObject).flatMap(({ matcher, hooks }, groupIndex) =>
      asArray(hooks).map(asObject).flatMap((handler, handlerIndex): Registration[] =>
        isOurHandler(handler) ? [{ event, groupIndex, handlerIndex, matcher, handler }] : []
      )
    )
  );
}
