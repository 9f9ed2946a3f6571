// What Copilot's payloads leave out: the session of a nested subagent, the transcript, the final
// message, call ids, and the end of a compaction.
import { exists, remove } from "../../platform/files.ts";
import { asString, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/paths.ts";
import { readState, type Session, writeState } from "../../state/session.ts";
import type { Event } from "../event.ts";
import type { Repairs } from "../host.ts";
import { recall, rememberStop } from "../memory.ts";

const COMPACTED = "compacted";

export const REPAIRS: Repairs = {
  async events(parsed, payload, { configFolder, sessionOf }) {
    // A subagent names only its parent, which may be a subagent too.
    const root = parsed.agentId && asString(readState(sessionOf(parsed.sessionId), "root")?.id);
    const sessionId = root || parsed.sessionId;
    if (parsed.kind === "subagent-start" && parsed.agentId) {
      writeState(sessionOf(parsed.agentId), "root", { id: sessionId });
    }

    const session = sessionOf(sessionId);
    const transcript = parsed.transcript ??
      join(configFolder, "session-state", sessionId, "events.jsonl");
    const event = recall({ ...parsed, sessionId, transcript }, payload, session);
    if (event?.kind === "stop") {
      return [{ ...event, message: event.message || await finalMessage(transcript, payload) }];
    }
    return event ? [event, ...endOfCompaction(event, session)] : [];
  },

  reply: (event, _payload, reply, session) => rememberStop(event, reply, session),
};

async function finalMessage(transcript: string, { timestamp }: JsonObject): Promise<string> {
  if (!exists(transcript)) return "";
  const stoppedAt = Date.parse(asString(timestamp) ?? "") || 0;
  return (await import("./transcript.ts")).messageAtStop(transcript, stoppedAt);
}

/** No event follows a compaction, so the next one that can carry context stands in for it. */
function endOfCompaction(event: Event, session: Session): Event[] {
  if (event.kind === "compaction") writeState(session, COMPACTED, {});
  const canCarry = !event.agentId && (event.kind === "prompt" || event.kind === "after-tool");
  if (!canCarry || !remove(join(session.folder, `${COMPACTED}.json`))) return [];
  const { sessionId, cwd, startFolder, transcript } = event;
  return [{ sessionId, cwd, startFolder, transcript, kind: "session-start", source: "compact" }];
}
