import { asObject, isObject, type JsonObject, parseJson } from "../../platform/json.ts";
import { ourRegistrations } from "../setup/registration.ts";
import { changedVariable, keepsRegistrations, type SettingsFile } from "../setup/settings_files.ts";
import { dropReason } from "./schema.ts";

function positionsOf(settings: JsonObject): string[] {
  return ourRegistrations(settings).map(({ event, groupIndex, handlerIndex }) =>
    `${event}:${groupIndex}:${handlerIndex}`
  );
}

const CODEX_HOOKS: SettingsFile = {
  anywhere: /\/\.codex\/hooks\.json$/,
  name: "hooks.json",
  keepsUsOn: (text) => ourRegistrations(asObject(parseJson(text))).length > 0,

  switchesUsOff(oldText, newText) {
    if (!this.keepsUsOn(oldText)) return undefined;
    const [before, after] = [asObject(parseJson(oldText)), parseJson(newText)];
    const drops = "make Codex drop the whole file, and Clawback's hooks with it";
    if (!isObject(after)) return `${drops}: it must be valid JSON`;
    const fault = !dropReason(before, oldText) && dropReason(after, newText);
    if (fault) return `${drops}: ${fault}`;
    if (!keepsRegistrations(before, after)) return "remove or alter Clawback's hooks";
    const kept = positionsOf(after);
    if (positionsOf(before).every((position) => kept.includes(position))) return undefined;
    return "move Clawback's hooks, which Codex trusts by position (add new ones after them)";
  },
};

function turnsHooksOff(config: JsonObject): boolean {
  return [config, ...Object.values(asObject(config.profiles)).map(asObject)]
    .map(({ features }) => asObject(features))
    .some((features) => features.hooks === false || features.codex_hooks === false);
}

const CODEX_CONFIG: SettingsFile = {
  // A profile is a file beside it, `<name>.config.toml`.
  anywhere: /\/\.codex\/([^/]{1,80}\.)?config\.toml$/,
  name: "config.toml",
  keepsUsOn: (text) => text.includes("trusted_hash"),

  async switchesUsOff(oldText, newText) {
    const { parseToml } = await import("../../platform/toml.ts");
    const [before, after] = [parseToml(oldText) ?? {}, parseToml(newText)];
    if (!after) return undefined; // Codex refuses to start, which nobody can miss
    if (turnsHooksOff(after) && !turnsHooksOff(before)) return "turn Codex's hooks off";

    const [oldState, newState] = [before, after].map(({ hooks }) =>
      asObject(asObject(hooks).state)
    );
    const losesTrust = Object.keys({ ...oldState, ...newState }).some((key) => {
      const [was, is] = [asObject(oldState[key]), asObject(newState[key])];
      return (was.trusted_hash !== undefined && was.trusted_hash !== is.trusted_hash) ||
        (is.enabled === false && was.enabled !== false);
    });
    if (losesTrust) return "disable a hook, or withdraw the user's trust in it";

    const [oldVariables, newVariables] = [before, after]
      .map((config) => asObject(config.shell_environment_policy).set);
    const name = changedVariable(oldVariables, newVariables);
    return name && `set ${name}`;
  },
};

const CODEX_REQUIREMENTS: SettingsFile = {
  anywhere: /\/codex\/requirements\.toml$/,
  name: "requirements.toml",
  keepsUsOn: (text) => text.includes(" hook codex"),

  async switchesUsOff(oldText, newText) {
    const { parseToml } = await import("../../platform/toml.ts");
    const [before, after] = [oldText, newText].map((text) => parseToml(text) ?? {});
    if (turnsHooksOff(after) && !turnsHooksOff(before)) return "turn Codex's hooks off";
    return keepsRegistrations(before, after) ? undefined : "remove or alter Clawback's hooks";
  },
};

export const SETTINGS_FILES: readonly SettingsFile[] = [
  CODEX_HOOKS,
  CODEX_CONFIG,
  CODEX_REQUIREMENTS,
];
