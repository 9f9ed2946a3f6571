import { join } from "../../platform/paths.ts";
import { folderFromVariable } from "../../state/home.ts";
import type { Host } from "../host.ts";

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  credentialsFile: "config.json",
  shellVariable: "COPILOT_CLI",
  announcesIdle: false,
  announcesRewrites: false,
  hookSwitch: /disableAllHooks(?!\W{0,8}false)/i,

  payloads: async () => (await import("./payloads.ts")).PAYLOADS,
  transcripts: async () => (await import("./transcript.ts")).copilotTranscripts,
  settingsFiles: async () => (await import("./settings.ts")).SETTINGS_FILES,
  setup: async () => (await import("./setup.ts")).SETUP,

  configFolder: (machine) =>
    folderFromVariable(machine, "COPILOT_HOME") ?? join(machine.home, ".copilot"),

  // The variable alone would also reach the hooks of a Claude Code that Copilot has started.
  recognizes: (payload, machine) => "timestamp" in payload && !!machine.env("COPILOT_CLI"),

  // It has one, but a hook cannot tell whether anybody would see it.
  hasDialog: () => false,

  audience: async () =>
    (await import("../headless.ts")).hasHeadlessParent("copilot") ? "nobody" : "terminal-by-device",
};
