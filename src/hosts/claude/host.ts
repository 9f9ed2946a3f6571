import { join } from "../../platform/paths.ts";
import { folderFromVariable } from "../../state/home.ts";
import type { Host } from "../host.ts";
import { managedFolder } from "./managed_folder.ts";
import { PAYLOADS } from "./payloads.ts";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  credentialsFile: ".credentials.json",
  shellVariable: "CLAUDECODE",
  announcesIdle: true,
  announcesRewrites: true,
  hookSwitch: /disableAllHooks(?!\W{0,8}false)|allowManagedHooksOnly/i,

  payloads: () => PAYLOADS,
  transcripts: async () => (await import("./transcript.ts")).claudeTranscripts,
  settingsFiles: async () => (await import("./settings.ts")).SETTINGS_FILES,
  setup: async () => (await import("./setup.ts")).SETUP,
  managed: {
    folder: managedFolder,
    settings: async () => (await import("./managed.ts")).MANAGED,
  },

  configFolder: (machine) =>
    folderFromVariable(machine, "CLAUDE_CONFIG_DIR") ?? join(machine.home, ".claude"),

  hasDialog: (payload, machine) =>
    machine.env("CLAUDE_CODE_SESSION_ATTENDED") === "1" &&
    (machine.env("CLAUDE_CODE_ENTRYPOINT") ?? "cli") === "cli" &&
    payload.permission_mode !== "bypassPermissions",

  audience: (machine) =>
    machine.env("CLAUDE_CODE_ENTRYPOINT")?.startsWith("sdk") ? "nobody" : "terminal-by-reply",
};
