// The hosts' settings files, as far as they decide whether our hooks run.
import { OUR_VARIABLES } from "../../config/model.ts";
import { asObject, type JsonObject } from "../../platform/json.ts";
import { isAbsolute } from "../../platform/paths.ts";
import { ourRegistrations, type Registration } from "./registration.ts";

export interface SettingsFile {
  /** Matches such a file in any project, by its path in lower case. */
  readonly anywhere: RegExp;
  /** The name of the user's own one, in the host's folder. */
  readonly name: string;
  /** Whether losing this text would stop our hooks. */
  keepsUsOn(text: string): boolean;
  /** How the change would switch Clawback off, as in "This would …". Undefined if it would not. */
  switchesUsOff(before: string, after: string): Promise<string | undefined> | string | undefined;
}

/** Whether each of our registrations is still there, with all that decides when and how it runs. */
export function keepsRegistrations(before: JsonObject, after: JsonObject): boolean {
  const identity = ({ event, matcher, handler }: Registration): string => {
    const members = Object.entries(handler).sort(([a], [b]) => a < b ? -1 : 1);
    return JSON.stringify([event, !matcher || matcher === "*" ? "" : matcher, members]);
  };
  const kept = new Set(ourRegistrations(after).map(identity));
  return ourRegistrations(before).every((each) => kept.has(identity(each)));
}

/** The release's runtime exits at start when this folder is given, but not as a full path. */
export const stopsRuntime = (name: string, value: unknown): boolean =>
  name === "TMPDIR" && !isAbsolute(String(value));

/** The first of our variables, or of `also`, that the change sets or alters. */
export function changedVariable(
  before: unknown,
  after: unknown,
  also: readonly string[] = [],
): string | undefined {
  return Object.entries(asObject(after)).find(([name, value]) =>
    (OUR_VARIABLES.test(name.toUpperCase()) || also.includes(name) || stopsRuntime(name, value)) &&
    asObject(before)[name] !== value
  )?.[0];
}
