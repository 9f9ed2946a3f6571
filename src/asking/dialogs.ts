// The answers to questions in a host's own dialog. No event carries them: a call that ends was
// approved, and one that has not ended by the time its agent moves on was refused.
import type { Event } from "../hosts/event.ts";
import type { Answer } from "../journal/entry.ts";
import { listDirectory, remove } from "../platform/files.ts";
import { asString, asStrings } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { readState, type Session, writeState } from "../state/session.ts";

const FOLDER = "dialogs";
const MOVING_ON: readonly Event["kind"][] = ["prompt", "stop", "subagent-stop", "session-end"];

const nameOf = (call: string): string => `${FOLDER}/${fingerprint(call)}`;

export function noteDialog(
  session: Session,
  call: string,
  rules: readonly string[],
  agent?: string,
): void {
  writeState(session, nameOf(call), { call, rules, agent });
}

export function dialogAnswers(event: Event, session: Session): Answer[] {
  const close = (name: string, answer: Answer["answer"]): Answer[] => {
    const open = readState(session, name);
    const isSettled = open && (open.agent === event.agentId || event.kind === "session-end");
    if (!isSettled || !remove(join(session.folder, `${name}.json`))) return [];
    return [{ call: asString(open.call) ?? "", rules: asStrings(open.rules), answer }];
  };
  if (event.kind === "after-tool") return close(nameOf(event.call.id), "yes");
  if (!MOVING_ON.includes(event.kind)) return [];
  return listDirectory(join(session.folder, FOLDER))
    .flatMap(({ name }) => close(`${FOLDER}/${name.replace(/\.json$/, "")}`, "no"));
}
