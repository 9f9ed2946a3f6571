import { join } from "../../platform/paths.ts";
import { folderFromVariable } from "../../state/home.ts";
import type { Host } from "../host.ts";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  credentialsFile: "oauth_creds.json",
  shellVariable: "GEMINI_CLI",
  announcesIdle: false,
  announcesRewrites: false,
  hookSwitch:
    /hooksConfig[^]{0,80}?(?:enabled\W{0,8}false|disabled)|DO_NOT_TRUST|GEMINI_RESTRICTED_MODE/i,

  payloads: async () => (await import("./payloads.ts")).PAYLOADS,
  transcripts: async () => (await import("./transcript.ts")).geminiTranscripts,
  settingsFiles: async () => (await import("./settings.ts")).SETTINGS_FILES,
  setup: async () => (await import("./setup.ts")).SETUP,

  configFolder: (machine) =>
    join(folderFromVariable(machine, "GEMINI_CLI_HOME") ?? machine.home, ".gemini"),

  // `gemini hooks migrate` copies the commands in a project's Claude settings as they are.
  recognizes: ({ session_id, hook_event_name }, machine) =>
    /^(Before|After)(Tool|Agent)$/.test(String(hook_event_name)) ||
    (session_id !== undefined && session_id === machine.env("GEMINI_SESSION_ID")),

  // It has one, but a headless run would wait at it for ever, and nothing tells such a run for certain.
  hasDialog: () => false,

  audience: async () =>
    (await import("../headless.ts")).hasHeadlessParent("gemini") ? "nobody" : "terminal-by-device",
};
