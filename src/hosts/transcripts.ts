// Kept apart from the hosts themselves, which every hook loads.
import { claudeTranscripts } from "./claude/transcript.ts";
import { codexTranscripts } from "./codex/transcript.ts";
import type { SessionRecord, TranscriptFormat } from "./record.ts";

const FORMATS: Readonly<Record<string, TranscriptFormat | undefined>> = {
  claude: claudeTranscripts,
  codex: codexTranscripts,
};

/** Undefined when the transcript is missing, empty or in an unknown format: it is no evidence. */
export function openRecord(
  hostName: string,
  transcript: string | undefined,
  cwd: string,
): SessionRecord | undefined {
  return transcript ? FORMATS[hostName]?.open(transcript, cwd) : undefined;
}

export function transcriptsOf(hostName: string, configFolder: string): string[] {
  return FORMATS[hostName]?.history(configFolder) ?? [];
}
