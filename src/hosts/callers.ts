// For a host that reaches us through a project's Claude settings.
import { readText } from "../platform/files.ts";
import { asObject, type JsonObject } from "../platform/json.ts";
import { parseJsonWithComments } from "../platform/jsonc.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import type { Host } from "./host.ts";
import { ourRegistrations } from "./setup/registration.ts";

/** Whether the host also calls us for this event under its own name. */
export async function callsUsItself(
  host: Host,
  payload: JsonObject,
  machine: Machine,
): Promise<boolean> {
  const path = join(host.configFolder(machine), (await host.setup()).hooksFile);
  const settings = asObject(parseJsonWithComments(readText(path) ?? ""));
  return !settings.disableAllHooks &&
    ourRegistrations(settings).some(({ event }) => event === (payload.hook_event_name ?? event));
}
