// A Claude Code session is `<id>.jsonl`, with each subagent in a file under `<id>/subagents`.
import { asObject, parseJson } from "../../platform/json.ts";
import { linesFromEnd } from "../../platform/lines.ts";
import { basename, join } from "../../platform/paths.ts";
import type { Step, TranscriptFormat } from "../record.ts";
import { transcriptsBelow, withSubagents } from "../transcript_parts.ts";
import { ClaudeRows, ROW_TYPE } from "./transcript_rows.ts";

const MAX_ROWS_TO_RECOGNIZE = 2000;

function isKnownFormat(path: string): boolean {
  let seen = 0;
  for (const line of linesFromEnd(path)) {
    if (++seen > MAX_ROWS_TO_RECOGNIZE) break;
    const { type, message } = asObject(ROW_TYPE.test(line) && parseJson(line));
    if ((type === "user" || type === "assistant") && asObject(message).content) return true;
  }
  return false;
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
  open: (path, cwd) => isKnownFormat(path) ? { steps: () => stepsOf(path, cwd) } : undefined,

  history: (configFolder) =>
    transcriptsBelow(join(configFolder, "projects"), 1)
      .filter((path) => !basename(path).startsWith("agent-")),
};
