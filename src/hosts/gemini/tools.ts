// Gemini's tools, whose input and results look alike to a hook and in the transcript.
import { asObject, asString, asStrings, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { expandHome, resolve } from "../../platform/paths.ts";
import type { Action, CallOutcome } from "../event.ts";
import type { CommandResult } from "../record.ts";
import { replaced } from "../replacement.ts";

const SHELL = "run_shell_command";

export function folderOfCall(tool: unknown, input: JsonObject, cwd: string): string {
  return tool === SHELL ? resolve(cwd, asString(input.dir_path) || ".") : cwd;
}

/** `display` is the part of the result that is meant for the user. */
export function readAction(
  tool: string,
  input: JsonObject,
  display: unknown,
  cwd: string,
  { os, home }: Pick<Machine, "os" | "home">,
): Action {
  const locate = (path: string): string => resolve(cwd, expandHome(path, home));
  const spelled = asString(input.file_path);
  const text = asString(input.command);
  if (tool === SHELL && text !== undefined) {
    return {
      kind: "command",
      shell: os === "windows" ? "powershell" : "posix",
      text,
      cwdIsCertain: true,
    };
  }
  if ((tool === "write_file" || tool === "replace") && spelled) {
    const { filePath, originalContent } = asObject(display);
    const edit = { from: input.old_string, to: input.new_string, everywhere: input.allow_multiple };
    return {
      kind: "edit",
      changes: [{
        // The host finds a file by the end of its path, too.
        path: locate(asString(filePath) ?? spelled),
        spelled,
        operation: "write",
        rewrite: (before) =>
          tool === "replace" ? replaced(before, [edit]) : asString(input.content),
        // It also replaces a text that is only nearly there.
        script: asStrings([edit.from, edit.to]).join("\n"),
        original: () => asString(originalContent),
      }],
    };
  }
  if (tool === "read_file" && spelled) return { kind: "read", path: locate(spelled) };
  if (tool === "read_many_files") {
    const [path = cwd, ...morePaths] = asStrings(input.include).map(locate);
    return { kind: "read", path, morePaths, search: "contents" };
  }
  if (tool === "grep_search" || tool === "glob" || tool === "list_directory") {
    const path = locate(asString(input.dir_path) || ".");
    return tool === "grep_search"
      ? { kind: "read", path, search: "contents", pattern: asString(input.include_pattern) }
      : { kind: "read", path, search: "names", pattern: asString(input.pattern) };
  }
  return { kind: "other", mayWrite: tool.startsWith("mcp_") };
}

const WRAPPER = /^<untrusted_context>\n|\n<\/untrusted_context>(?![^]*<\/untrusted_context>)[^]*$/g;
const TRAILER =
  /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: [\d, ]+)?\nProcess Group PGID: \d+$/;

/** A command's status is only in its text, and only when it failed. */
export function readCommandResult(told: string, display: unknown): CommandResult {
  const text = told.replace(WRAPPER, "");
  if (text.startsWith("Command was automatically cancelled")) {
    return { ending: "timed-out", output: text };
  }
  const trailer = TRAILER.exec(text.slice(-500));
  if (!trailer) return { ending: "unknown", output: text };
  const [all, code, signal] = trailer;
  const output = text.slice(0, -all.length).replace(/^Output: (\(empty\)$)?/, "");
  // The output may itself end in such a line, and then so does the copy of it that the user sees.
  const line = `Exit Code: ${code}`;
  const isOwnLine = asString(display)?.trimEnd().endsWith(line) && !output.trimEnd().endsWith(line);
  return { ending: code && !isOwnLine ? Number(code) : signal ? "unknown" : 0, output };
}

export function readOutcome(
  { error, llmContent, returnDisplay }: JsonObject,
  isCommand: boolean,
): CallOutcome {
  if (error) return { status: "failed" };
  if (!isCommand) return { status: "succeeded" };
  const { ending, output } = readCommandResult(asString(llmContent) ?? "", returnDisplay);
  if (typeof ending === "number") {
    return ending === 0 ? { status: "succeeded" } : { status: "failed", exitCode: ending };
  }
  if (output.startsWith("Command moved to background")) return { status: "background" };
  return { status: /^Command was (\w+ )?cancelled/.test(output) ? "interrupted" : "finished" };
}
