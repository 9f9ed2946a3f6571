import { join } from "../../platform/paths.ts";
import { folderFromVariable } from "../../state/home.ts";
import type { Host } from "../host.ts";
import { managedFolder } from "./managed_folder.ts";
import { PAYLOADS } from "./payloads.ts";

export const codex: Host = {
  name: "codex",
  title: "Codex",
  credentialsFile: "auth.json",
  shellVariable: "CODEX_THREAD_ID",
  announcesIdle: false,
  announcesRewrites: false,
  hookSwitch: /\b(?:codex_)?hooks\\?["']? ?= ?false/i,

  payloads: () => PAYLOADS,
  transcripts: async () => (await import("./transcript.ts")).codexTranscripts,
  settingsFiles: async () => (await import("./settings.ts")).SETTINGS_FILES,
  setup: async () => (await import("./setup.ts")).SETUP,
  managed: {
    folder: managedFolder,
    settings: async () => (await import("./managed.ts")).MANAGED,
  },

  configFolder: (machine) =>
    folderFromVariable(machine, "CODEX_HOME") ?? join(machine.home, ".codex"),

  hasDialog: () => false,

  audience: async (_machine, { transcript }) =>
    (await import("./headless.ts")).isHeadless(transcript) ? "nobody" : "terminal-by-device",
};
