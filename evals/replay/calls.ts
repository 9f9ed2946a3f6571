// The commands and edits in a transcript, oldest first, with every path moved into a scratch home.
import { readCall } from "../../src/hosts/claude/tools.ts";
import type { Action } from "../../src/hosts/event.ts";
import type { Host } from "../../src/hosts/host.ts";
import { patchChanges } from "../../src/hosts/patch.ts";
import { timeOf } from "../../src/hosts/transcript_parts.ts";
import { readText } from "../../src/platform/files.ts";
import { asArray, asObject, asString, parseJson } from "../../src/platform/json.ts";

export interface Call {
  readonly at: number;
  readonly cwd: string;
  readonly action: Extract<Action, { kind: "command" | "edit" }>;
  /** What a command printed, or for a file tool the text that the file had, if it is shown. */
  readonly shown?: string;
}

const HOME = /(?<![\w.])\/(Users|home)\/[\w.-]+/g;

export async function callsIn(path: string, host: Host, home: string): Promise<Call[]> {
  const moved = (text: string) => text.replace(HOME, home);
  const steps = [...(await host.transcripts()).open(path, "/")?.steps() ?? []].reverse();
  const commands = steps.flatMap((step): Call[] => {
    if (step.kind !== "command") return [];
    const { at, shell } = step;
    const action = { kind: "command", shell, text: moved(step.text), cwdIsCertain: true } as const;
    return [{ at, action, cwd: moved(step.cwd), shown: moved(step.result().output) }];
  });
  return [...commands, ...editsIn(path, moved, home)].sort((a, b) => a.at - b.at);
}

/** A session's record gives only the paths of an edit, and the guard needs its text. */
function editsIn(path: string, moved: (text: string) => string, home: string): Call[] {
  const calls = new Map<unknown, Call>();
  let cwd = home;
  for (const text of readText(path, 1 << 30)?.split("\n") ?? []) {
    if (!/"(file_path|originalFile|session_meta)"|\*\*\* Begin Patch/.test(text)) continue;
    const row = asObject(parseJson(moved(text)));
    const payload = asObject(row.payload);
    cwd = asString(row.cwd ?? payload.cwd) ?? cwd;
    const at = timeOf(row);
    if (payload.name === "apply_patch") {
      const changes = patchChanges(asString(payload.input) ?? "", cwd);
      calls.set(payload.call_id, { at, cwd, action: { kind: "edit", changes } });
    }
    for (const block of asArray(asObject(row.message).content).map(asObject)) {
      const { action } = readCall({ tool_name: block.name, tool_input: block.input }, cwd, home) ??
        {};
      if (action?.kind === "edit") calls.set(block.id, { at, cwd, action });
      const answered = calls.get(block.tool_use_id);
      const shown = asString(asObject(row.toolUseResult).originalFile);
      if (answered) calls.set(block.tool_use_id, { ...answered, shown });
    }
  }
  return [...calls.values()];
}
