import { asString } from "../../platform/json.ts";
import type { EventOf } from "../event.ts";
import type { Repairs } from "../host.ts";
import { recall, rememberStop, sinceRefusal } from "../memory.ts";

export const REPAIRS: Repairs = {
  async events(parsed, payload, { sessionOf }) {
    const session = sessionOf(parsed.sessionId);
    const event = recall(parsed, payload, session);
    if (event?.kind !== "stop") return event ? [event] : [];
    return [{ ...event, message: await finalMessage(event, sinceRefusal(event.message, session)) }];
  },

  reply: (event, payload, reply, session) =>
    rememberStop(event, reply, session, asString(payload.prompt_response)),
};

/** The payload joins all that the agent has said in the turn. The transcript tells where the last part starts. */
async function finalMessage({ transcript, cwd }: EventOf<"stop">, said: string): Promise<string> {
  if (!transcript) return said;
  const last = (await import("./transcript.ts")).lastMessageIn(transcript, cwd)?.trim();
  return last && said.trimEnd().endsWith(last) ? last : said;
}
