// Hooks are given Claude's names for the tools, and the transcript has Copilot's own.
import { asObject, asString, asStrings, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { expandHome, resolve } from "../../platform/paths.ts";
import type { Action, FileChange } from "../event.ts";
import { patchChanges } from "../patch.ts";
import { replaced, undone } from "../replacement.ts";

export function readAction(
  tool: string,
  given: unknown,
  cwd: string,
  { os, home }: Pick<Machine, "os" | "home">,
): Action {
  const locate = (path: string): string => resolve(cwd, expandHome(path, home));
  const input = asObject(given);
  const path = asString(input.path);
  const name = tool.toLowerCase();
  if (name === "bash" || name === "powershell") {
    const text = asString(input.command);
    const shell = os === "windows" || name === "powershell" ? "powershell" : "posix";
    if (text !== undefined) return { kind: "command", shell, text, cwdIsCertain: true };
  } else if (name === "read" || name === "view" || (name === "edit" && input.command === "view")) {
    if (path) return { kind: "read", path: locate(path) };
  } else if (/^(write|create|edit|apply_patch|str_replace_editor)$/.test(name)) {
    const patch = asString(given) ?? asString(input.input ?? input.patch);
    if (patch) return { kind: "edit", changes: patchChanges(patch, cwd) };
    if (path && input.command !== "view") {
      return { kind: "edit", changes: [changeOf(input, path, locate(path))] };
    }
  } else if (/^(grep|rg|glob)$/.test(name)) {
    const [first = ".", ...more] = asStrings([input.paths, path].flat());
    const pattern = asString(name === "glob" ? input.pattern : input.glob);
    return {
      kind: "read",
      path: locate(first),
      morePaths: more.map(locate),
      search: name === "glob" ? "names" : "contents",
      pattern: pattern?.startsWith("!") ? undefined : pattern,
    };
  }
  // An MCP tool is named `server-tool`, and no other has a hyphen.
  return { kind: "other", mayWrite: tool.includes("-") || tool.startsWith("mcp__") };
}

function changeOf(input: JsonObject, spelled: string, path: string): FileChange {
  const edit = { from: input.old_str, to: input.new_str ?? "" };
  return {
    path,
    spelled,
    operation: "write",
    rewrite: (before) => asString(input.file_text) ?? replaced(before, [edit]),
    script: asString(input.new_str),
    original: (after) => undone(after, edit),
  };
}

/** The host closes a command's result with one line in angle brackets. */
const lastLineOf = (text: string): string =>
  text.slice(text.trimEnd().lastIndexOf("\n") + 1).trim();

export function exitCodeIn(text: string): number | undefined {
  const code = /^<[^>]{0,200}(?:completed|exited) with exit code (-?\d+)>$/.exec(lastLineOf(text))
    ?.[1];
  return code === undefined ? undefined : Number(code);
}

/** The id of a command that goes on after the call. */
export function runningShellIn(text: string): string | undefined {
  if (exitCodeIn(text) !== undefined) return undefined;
  return /^<[^>]{0,200}\bshellId: ?([\w-]+)/.exec(lastLineOf(text))?.[1];
}
