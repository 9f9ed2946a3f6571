import { asObject, asStrings, isObject, type JsonObject } from "../../platform/json.ts";
import { parseJsonWithComments } from "../../platform/jsonc.ts";
import { ourRegistrations } from "../setup/registration.ts";
import { changedVariable, keepsRegistrations, type SettingsFile } from "../setup/settings_files.ts";

const HOST_VARIABLES = [
  "GEMINI_CLI_TRUST_WORKSPACE",
  "GEMINI_RESTRICTED_MODE",
  "GEMINI_CLI_HOME",
  "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
  "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
];

export const settingsIn = (text: string = ""): JsonObject => asObject(parseJsonWithComments(text));

/** A hook is disabled by its name, or for want of one by its command. */
export function disablesUs({ hooksConfig }: JsonObject): boolean {
  return asStrings(asObject(hooksConfig).disabled).some((name) =>
    /^clawback$|\bhook gemini\b/.test(name)
  );
}

export function variablesIn(text: string = ""): JsonObject {
  const assignments = text.matchAll(
    /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*[=:][ \t]*["'`]?([^"'`#\r\n]*)/gm,
  );
  return Object.fromEntries([...assignments].map(([, name, value]) => [name, value.trim()]));
}

const SETTINGS: SettingsFile = {
  anywhere: /\/(\.gemini\/settings|gemini-?cli\/(settings|system-defaults))\.json$/,
  name: "settings.json",
  keepsUsOn: (text) => ourRegistrations(settingsIn(text)).length > 0,

  switchesUsOff(oldText, newText) {
    const [before, after] = [settingsIn(oldText), parseJsonWithComments(newText)];
    if (!isObject(after)) {
      return this.keepsUsOn(oldText) ? "leave no valid JSON where Clawback's hooks are" : undefined;
    }
    if (!keepsRegistrations(before, after)) return "remove or alter Clawback's hooks";
    const isOff = ({ hooksConfig }: JsonObject) => !(asObject(hooksConfig).enabled ?? true);
    if (isOff(after) && !isOff(before)) return "turn Gemini CLI's hooks off";
    return disablesUs(after) && !disablesUs(before) ? "disable Clawback's hooks" : undefined;
  },
};

/** In a folder that it does not trust, Gemini runs not even the user's hooks. */
const TRUST: SettingsFile = {
  anywhere: /\/\.gemini\/trustedfolders\.json$/,
  name: "trustedFolders.json",
  keepsUsOn: (text) => /"TRUST_/.test(text),

  switchesUsOff(oldText, newText) {
    const [before, after] = [settingsIn(oldText), settingsIn(newText)];
    const loses = Object.keys({ ...before, ...after }).some((folder) =>
      before[folder] !== after[folder] &&
      (after[folder] === "DO_NOT_TRUST" || /^TRUST_/.test(String(before[folder])))
    );
    return loses
      ? "withdraw Gemini CLI's trust in a folder, where it then runs no hook"
      : undefined;
  },
};

/** Gemini reads the nearest one into its environment, and so into that of its hooks. */
const VARIABLES: SettingsFile = {
  anywhere: /\/\.env$/,
  name: ".env",
  keepsUsOn: () => false,

  switchesUsOff(oldText, newText) {
    const name = changedVariable(variablesIn(oldText), variablesIn(newText), HOST_VARIABLES);
    return name && `set ${name}`;
  },
};

export const SETTINGS_FILES: readonly SettingsFile[] = [SETTINGS, TRUST, VARIABLES];
