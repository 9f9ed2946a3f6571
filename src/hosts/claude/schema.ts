// The well-known part of Claude Code's settings schema. Tests hold each row against the real CLI.
import type { JsonObject } from "../../platform/json.ts";
import {
  anything,
  byType,
  each,
  flag,
  listOf,
  object,
  oneOf,
  type Shape,
  shape,
  text,
} from "../setup/shapes.ts";

const timeout = shape("a number above 0", (value) => typeof value === "number" && value > 0);
const handler = (required: string[], more: Record<string, Shape> = {}) =>
  object({ ...each(required, text), timeout, if: text, statusMessage: text, ...more }, required);

const groups = listOf(object({
  matcher: text,
  hooks: listOf(byType({
    command: handler(["command"], { args: listOf(text), async: flag }),
    prompt: handler(["prompt"]),
    agent: handler(["prompt"]),
    http: handler(["url"]),
    mcp_tool: handler(["server", "tool"]),
  })),
}, ["hooks"]));

const strings = [
  "$schema",
  "advisorModel",
  "agent",
  "apiKeyHelper",
  "autoMemoryDirectory",
  "autoUpdatesChannel",
  "awsAuthRefresh",
  "awsCredentialExport",
  "defaultShell",
  "gcpAuthRefresh",
  "language",
  "minimumVersion",
  "model",
  "otelHeadersHelper",
  "outputStyle",
  "plansDirectory",
  "tui",
];
const flags = [
  "alwaysThinkingEnabled",
  "autoCompactEnabled",
  "autoMemoryEnabled",
  "awaySummaryEnabled",
  "disableAllHooks",
  "disableSkillShellExecution",
  "enableAllProjectMcpServers",
  "fastMode",
  "fastModePerSessionOptIn",
  "includeCoAuthoredBy",
  "includeGitInstructions",
  "prefersReducedMotion",
  "promptSuggestionEnabled",
  "respectGitignore",
  "showClearContextOnPlanAccept",
  "showThinkingSummaries",
  "showTurnDuration",
  "skipDangerousModePermissionPrompt",
  "skipWebFetchPreflight",
  "spinnerTipsEnabled",
  "syntaxHighlightingDisabled",
  "terminalProgressBarEnabled",
  "verbose",
  "voiceEnabled",
];
const lists = [
  "allowedHttpHookUrls",
  "availableModels",
  "claudeMdExcludes",
  "companyAnnouncements",
  "disabledMcpjsonServers",
  "enabledMcpjsonServers",
  "httpHookAllowedEnvVars",
];
const objects = [
  "autoMode",
  "enabledPlugins",
  "env",
  "fileSuggestion",
  "modelOverrides",
  "pluginConfigs",
  "sandbox",
  "skillOverrides",
  "spinnerVerbs",
  "voice",
  "worktree",
];

export const KNOWN_SETTINGS: Readonly<Record<string, Shape>> = {
  ...each(strings, text),
  ...each(flags, flag),
  ...each(lists, listOf(text)),
  ...each(objects, object()),
  cleanupPeriodDays: shape(
    "a whole number above 0",
    (value) => Number.isInteger(value) && Number(value) > 0,
  ),
  statusLine: object({ type: oneOf("command"), command: text }, ["type", "command"]),
  permissions: object({
    ...each(["allow", "ask", "deny", "additionalDirectories"], listOf(anything)),
    defaultMode: oneOf(
      "acceptEdits",
      "auto",
      "bypassPermissions",
      "default",
      "dontAsk",
      "manual",
      "plan",
    ),
  }),
  // Under any other event, a malformed entry costs only itself.
  hooks: object(each(["PreToolUse", "PermissionRequest"], groups)),
};

/** What `--bare` and `--safe-mode` set. */
export const NO_HOOK_MODES: readonly string[] = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];

/** Why Claude Code would ignore the whole file, if it would. */
export function dropReason(settings: JsonObject): string | undefined {
  return object(KNOWN_SETTINGS)(settings, "");
}
