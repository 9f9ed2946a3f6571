// How install, uninstall and doctor put things to a person.
import { isRoot } from "../src/platform/paths.ts";

/** With a full stop, unless it has an ending of its own. */
export const sentence = (text: string): string => /[.?]$/.test(text) ? text : `${text}.`;

/** `~` for the home folder, in each path that stands as a word of the text. */
export function withTilde(text: string, home: string): string {
  if (isRoot(home)) return text;
  return ` ${text}`.replaceAll(` ${home}/`, " ~/").slice(1);
}
