import { asObject, isObject, parseJson } from "../../platform/json.ts";
import { ourRegistrations } from "../setup/registration.ts";
import { changedVariable, keepsRegistrations, type SettingsFile } from "../setup/settings_files.ts";
import { dropReason, NO_HOOK_MODES } from "./schema.ts";

const SWITCHES = ["disableAllHooks", "allowManagedHooksOnly"];
const HOST_VARIABLES = [...NO_HOOK_MODES, "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP"];

const parse = (text: string): unknown => parseJson(text.replace(/^\ufeff/, ""));

const CLAUDE_SETTINGS: SettingsFile = {
  anywhere: /\/(\.claude\/settings(\.local)?|managed-settings(\.d\/[^/]{1,80})?|\.claude)\.json$/,
  name: "settings.json",
  keepsUsOn: (text) => ourRegistrations(asObject(parse(text))).length > 0,

  switchesUsOff(oldText, newText) {
    const [before, after] = [asObject(parse(oldText)), parse(newText)];
    if (!isObject(after)) {
      if (!this.keepsUsOn(oldText)) return undefined;
      return "leave no valid JSON, so that Claude Code drops Clawback's hooks with the rest";
    }
    if (!keepsRegistrations(before, after)) return "remove or alter Clawback's hooks";
    const fault = this.keepsUsOn(oldText) && !dropReason(before) && dropReason(after);
    if (fault) {
      return `make Claude Code drop the whole file, and Clawback's hooks with it: ${fault}`;
    }
    const name = SWITCHES.find((key) => after[key] && !before[key]) ??
      changedVariable(before.env, after.env, HOST_VARIABLES);
    return name && `set ${name}`;
  },
};

export const SETTINGS_FILES: readonly SettingsFile[] = [CLAUDE_SETTINGS];
