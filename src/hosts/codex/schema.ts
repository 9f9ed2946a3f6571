// What Codex insists on in `hooks.json`.
import type { JsonObject } from "../../platform/json.ts";
import {
  anything,
  byType,
  each,
  flag,
  listOf,
  object,
  orNull,
  text,
  wholeNumber,
} from "../setup/shapes.ts";

const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "PreCompact",
  "PostCompact",
  "Stop",
  "SubagentStart",
  "SubagentStop",
  "Interrupt",
  "SessionEnd",
];

const groups = listOf(object({
  matcher: orNull(text),
  hooks: listOf(byType({
    command: object({
      command: text,
      ...each(["commandWindows", "statusMessage"], orNull(text)),
      timeout: orNull(wholeNumber),
      async: flag,
    }, ["command"]),
    mcp_tool: object(each(["server", "tool"], text), ["server", "tool"]),
    prompt: anything,
    agent: anything,
  })),
}));
const FILE = { description: orNull(text), hooks: object(each(EVENTS, groups)) };

/** Why Codex would ignore the whole file, whose text is `source`, if it would. */
export function dropReason(settings: JsonObject, source: string): string | undefined {
  if (source.startsWith("\ufeff")) return "it starts with a byte order mark (BOM)";
  const stranger = Object.keys(settings).find((key) => !Object.hasOwn(FILE, key));
  if (stranger !== undefined) return `"${stranger}" is not allowed at the top level`;
  // Parsing has made 5 of 5.0, which Codex refuses.
  if (/(?<!\\)"timeout"\s*:\s*\d+[.eE]/.test(source)) return `"timeout" must be a whole number`;
  return object(FILE)(settings, "");
}
