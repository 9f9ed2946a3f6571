import { CLAUDE_SETTINGS } from "./claude/settings.ts";
import { CODEX_CONFIG, CODEX_HOOKS } from "./codex/settings.ts";
import type { SettingsFile } from "./settings_files.ts";

export const SETTINGS_FILES: readonly SettingsFile[] = [CLAUDE_SETTINGS, CODEX_HOOKS, CODEX_CONFIG];

/** In a script whose result cannot be known, the sign that it sets a switch of some host. */
export const HOOK_SWITCH =
  /disableAllHooks(?!\W{0,8}false)|allowManagedHooksOnly|\b(?:codex_)?hooks\\?["']? ?= ?false/i;
