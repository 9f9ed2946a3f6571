// A Claude Code session is `<id>.jsonl`, with each subagent in a file under `<id>/subagents`.
import { asObject } from "../../platform/json.ts";
import { basename, join } from "../../platform/paths.ts";
import type { Step, TranscriptFormat } from "../record.ts";
import type { RawRow } from "../transcript_file.ts";
import { hasRecentRow, transcriptsBelow, withSubagents } from "../transcript_parts.ts";
import { ClaudeRows } from "./transcript_rows.ts";

function isMessage(row: RawRow): boolean {
  const { type, message } = row.parsed();
  return (type === "user" || type === "assistant") && Boolean(asObject(message).content);
}

function stepsOf(path: string, cwd: string): Iterable<Step> {
  const subagents = transcriptsBelow(join(path.replace(/\.jsonl$/, ""), "subagents"), 2);
  const names = new Set(subagents.map((file) => basename(file)));
  const hasSubagent = (id: string | undefined): boolean =>
    id ? names.has(`agent-${id}.jsonl`) : names.size > 0;
  const read = (file: string) => new ClaudeRows(cwd, hasSubagent).read(file);
  return withSubagents(read(path), subagents.map((file) => () => read(file)));
}

export const claudeTranscripts: TranscriptFormat = {
  open: (path, cwd) =>
    hasRecentRow(path, isMessage) ? { steps: () => stepsOf(path, cwd) } : undefined,

  history: (configFolder) =>
    transcriptsBelow(join(configFolder, "projects"), 1)
      .filter((path) => !basename(path).startsWith("agent-")),
};
