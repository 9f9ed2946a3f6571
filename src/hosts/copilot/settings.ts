import { asObject, isObject, type JsonObject, parseJson } from "../../platform/json.ts";
import { parseJsonWithComments } from "../../platform/jsonc.ts";
import { ourRegistrations } from "../setup/registration.ts";
import { keepsRegistrations, type SettingsFile } from "../setup/settings_files.ts";

export const HOOKS_FILE = "hooks/clawback.json";

export function dropReason({ version = 1 }: JsonObject): string | undefined {
  return version === 1 ? undefined : `"version" must be 1`;
}

export const disablesHooks = (text: string = ""): boolean =>
  Boolean(asObject(parseJsonWithComments(text)).disableAllHooks);

const newSwitch = (before: string, after: string) =>
  disablesHooks(after) && !disablesHooks(before) ? "set disableAllHooks" : undefined;

const OUR_HOOKS: SettingsFile = {
  anywhere: /\/\.copilot\/hooks\/clawback\.json$/,
  name: HOOKS_FILE,
  keepsUsOn: (text) => ourRegistrations(asObject(parseJson(text))).length > 0,

  switchesUsOff(oldText, newText) {
    if (!this.keepsUsOn(oldText)) return undefined;
    const after = parseJson(newText);
    if (!isObject(after) || dropReason(after)) return "make Copilot CLI drop Clawback's hooks";
    const isKept = keepsRegistrations(asObject(parseJson(oldText)), after);
    return isKept ? newSwitch(oldText, newText) : "remove or alter Clawback's hooks";
  },
};

/** A project's Claude settings can switch Copilot's hooks off too, and are guarded as Claude's. */
const SETTINGS: SettingsFile = {
  anywhere: /\/(\.github\/copilot\/settings(\.local)?|\.copilot\/(settings|config))\.json$/,
  name: "settings.json",
  keepsUsOn: () => false,
  switchesUsOff: newSwitch,
};

export const SETTINGS_FILES: readonly SettingsFile[] = [OUR_HOOKS, SETTINGS];
