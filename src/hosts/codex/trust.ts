// Codex's record of the hooks that the user has reviewed. We only ever read it.
import { realPath } from "../../platform/files.ts";
import { asNumber, asObject, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { join, normalize } from "../../platform/paths.ts";
import { sha256 } from "../../platform/text.ts";
import type { Registration } from "../setup/registration.ts";

export type Trust = "trusted" | "untrusted" | "modified" | "disabled";

export const HOOKS_FILE = "hooks.json";
/** Codex allows these events no more than a few seconds. */
export const BRIEF_EVENTS = ["Interrupt", "SessionEnd"];
export const BRIEF_TIMEOUT = 3;
const DEFAULT_TIMEOUT = 600;
const EVENTS_WITHOUT_MATCHER = ["Stop", "UserPromptSubmit", "Interrupt"];

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

export function commandOf(handler: JsonObject, { os }: Machine): string {
  return String((os === "windows" ? handler.commandWindows : undefined) ?? handler.command);
}

/** Of compact JSON with its keys in order, and the timeout as Codex will apply it. */
export async function trustHash(
  { event, matcher, handler }: Registration,
  machine: Machine,
): Promise<string> {
  const given = asNumber(handler.timeout);
  const timeout = BRIEF_EVENTS.includes(event)
    ? Math.min(given ?? 1, BRIEF_TIMEOUT)
    : given ?? DEFAULT_TIMEOUT;
  const identity = JSON.stringify({
    event_name: snakeCase(event),
    hooks: [{
      async: handler.async === true,
      command: commandOf(handler, machine),
      statusMessage: handler.statusMessage ?? undefined,
      timeout: Math.max(timeout, 1),
      type: "command",
    }],
    matcher: EVENTS_WITHOUT_MATCHER.includes(event) ? undefined : matcher ?? undefined,
  });
  return `sha256:${await sha256(identity)}`;
}

export async function trustOf(
  entry: Registration,
  folder: string,
  config: JsonObject,
  machine: Machine,
): Promise<Trust> {
  // Codex resolves links in CODEX_HOME, but not in its default folder.
  const file = join(machine.env("CODEX_HOME") ? realPath(folder) : folder, HOOKS_FILE);
  const key = `${file}:${snakeCase(entry.event)}:${entry.groupIndex}:${entry.handlerIndex}`;
  const states = Object.entries(asObject(asObject(config.hooks).state));
  const state = asObject(states.find(([name]) => normalize(name) === key)?.[1]);
  if (state.enabled === false) return "disabled";
  if (state.trusted_hash === undefined) return "untrusted";
  return state.trusted_hash === await trustHash(entry, machine) ? "trusted" : "modified";
}
