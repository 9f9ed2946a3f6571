// For hosts that send no call ids, and report a refused stop as a prompt. The session's folder
// remembers what their payloads leave out.
import { remove } from "../platform/files.ts";
import { asNumber, asString, type JsonObject } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { readState, type Session, writeState } from "../state/session.ts";
import type { Event, EventOf, Reply } from "./event.ts";

const REFUSAL = "refusal";

const forget = (session: Session, name: string) => remove(join(session.folder, `${name}.json`));
const lineMarks = (text: string) => text.trim().split("\n").map((line) => fingerprint(line.trim()));

/** Undefined for a prompt that is only our own refusal, passed on to the model. */
export function recall(event: Event, payload: JsonObject, session: Session): Event | undefined {
  if ("call" in event) {
    return { ...event, call: { ...event.call, id: callId(event, payload, session) } };
  }
  if (event.kind === "stop") {
    return { ...event, repeated: event.repeated || readState(session, REFUSAL) !== undefined };
  }
  if (event.kind !== "prompt" || !event.byPerson) return event;
  // The host may have joined it to the refusals of other hooks.
  const refusal = asString(readState(session, REFUSAL)?.firstLine);
  if (refusal && lineMarks(asString(payload.prompt) ?? "").includes(refusal)) return undefined;
  forget(session, REFUSAL);
  return event;
}

/** A call is known by its input from its beginning to its end. The same call made again gets a new id. */
function callId(
  event: EventOf<"before-tool" | "after-tool">,
  payload: JsonObject,
  session: Session,
): string {
  const input = payload.tool_input;
  const fields = typeof input === "string"
    ? input
    : Object.entries(input ?? {}).sort(([a], [b]) => a < b ? -1 : 1);
  const key = fingerprint(JSON.stringify([event.agentId, event.call.tool, fields]));
  if (event.call.action.kind === "read") return key;
  const name = `calls/${key}`;
  if (event.kind === "before-tool") {
    const id = `${key}-${Date.now().toString(36)}`;
    return writeState(session, name, { id }) ? id : key;
  }
  const id = asString(readState(session, name)?.id);
  forget(session, name);
  return id ?? key;
}

/** Notes how a stop was answered. `said` is the agent's text up to it, where the host adds that up. */
export function rememberStop(
  event: Event,
  reply: Reply,
  session: Session,
  said: string = "",
): Reply {
  if (event.kind !== "stop") return reply;
  const { block, ...rest } = reply;
  if (!block) {
    forget(session, REFUSAL);
    return reply;
  }
  const refusal = { firstLine: lineMarks(block)[0], length: said.length, said: fingerprint(said) };
  if (writeState(session, REFUSAL, refusal)) return reply;
  // It would come back as a new turn, and so could be repeated for ever.
  return { ...rest, warn: [block, rest.warn].filter(Boolean).join("\n\n") };
}

/** What has been added to `said` since the stop that was last refused. */
export function sinceRefusal(said: string, session: Session): string {
  const refusal = readState(session, REFUSAL);
  const length = asNumber(refusal?.length) ?? 0;
  return refusal?.said === fingerprint(said.slice(0, length)) ? said.slice(length).trim() : said;
}
