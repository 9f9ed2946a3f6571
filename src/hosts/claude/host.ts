import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/paths.ts";
import { folderFromVariable } from "../../state/home.ts";
import type { EventDetail } from "../event.ts";
import type { Host } from "../host.ts";
import { readBase, readNotification, readSharedEvent, renderShared } from "../protocol.ts";
import { managedFolder } from "./managed_folder.ts";
import { readCall, readOutcome } from "./tools.ts";

function readDetail(payload: JsonObject, cwd: string, home: string): EventDetail | undefined {
  switch (payload.hook_event_name) {
    case "PreToolUse": {
      const call = readCall(payload, cwd, home);
      return call && { kind: "before-tool", call };
    }
    case "PostToolUse":
    case "PostToolUseFailure": {
      const call = readCall(payload, cwd, home);
      return call && { kind: "after-tool", call, outcome: readOutcome(payload) };
    }
    case "Notification":
      return readNotification(asString(payload.notification_type));
  }
  const detail = readSharedEvent(payload);
  if (detail?.kind !== "stop") return detail;
  const subagentsRunning = asArray(payload.background_tasks).map(asObject)
    .some((task) =>
      (task.type === "subagent" || task.type === "workflow") && task.status === "running"
    );
  return { ...detail, subagentsRunning };
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  credentialsFile: ".credentials.json",
  shellVariable: "CLAUDECODE",
  announcesIdle: true,
  announcesRewrites: true,
  hookSwitch: /disableAllHooks(?!\W{0,8}false)|allowManagedHooksOnly/i,

  transcripts: async () => (await import("./transcript.ts")).claudeTranscripts,
  settingsFiles: async () => (await import("./settings.ts")).SETTINGS_FILES,
  setup: async () => (await import("./setup.ts")).SETUP,
  managed: {
    folder: managedFolder,
    settings: async () => (await import("./managed.ts")).MANAGED,
  },

  configFolder: (machine) =>
    folderFromVariable(machine, "CLAUDE_CONFIG_DIR") ?? join(machine.home, ".claude"),

  parse(payload, machine) {
    const base = readBase(payload, machine.env("CLAUDE_PROJECT_DIR"));
    const detail = readDetail(payload, base.cwd, machine.home);
    return detail && { ...base, ...detail };
  },

  render(payload, event, reply) {
    const output = renderShared(payload, event, reply);
    return reply.terminal ? { ...output, terminalSequence: reply.terminal } : output;
  },

  hasDialog: (payload, machine) =>
    machine.env("CLAUDE_CODE_SESSION_ATTENDED") === "1" &&
    (machine.env("CLAUDE_CODE_ENTRYPOINT") ?? "cli") === "cli" &&
    payload.permission_mode !== "bypassPermissions",

  audience: (machine) =>
    machine.env("CLAUDE_CODE_ENTRYPOINT")?.startsWith("sdk") ? "nobody" : "terminal-by-reply",
};
