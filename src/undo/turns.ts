// Each turn is watched from its prompt, and settled at each stop and at the next prompt.
import type { EventOf } from "../hosts/event.ts";
import { exists } from "../platform/files.ts";
import { fingerprint } from "../platform/text.ts";
import type { Look } from "../snapshots/mod.ts";
import type { TurnScope } from "../turn/mod.ts";
import { worktreesAside } from "./other_trees.ts";
import { watchFile } from "./places.ts";
import { newId } from "./point.ts";
import {
  allWatches,
  conditionsOf,
  endWatch,
  lookAtProjects,
  projectsOf,
  readWatch,
  settle,
  writeWatch,
} from "./watches.ts";

export { takeNotices } from "./notices.ts";

/** A host allows a prompt 30 s, and the turn's own snapshot has had up to 15. */
const TIME_LIMIT_MS = 10_000;

/** `looks` are the snapshots that this event has already taken. */
export async function followTurn(
  event: EventOf<"session-start" | "prompt" | "stop">,
  { machine, session }: TurnScope,
  looks: readonly Look[],
): Promise<void> {
  const file = watchFile(machine, session);
  const goesOn = event.kind === "prompt"
    ? !event.byPerson
    : event.kind === "session-start" && event.source === "compact";
  if (goesOn && exists(file)) return;
  const deadline = Date.now() + TIME_LIMIT_MS;
  const projects = projectsOf(event);
  if (event.kind !== "stop" && looks.length === 0) {
    looks = await lookAtProjects(machine, projects, deadline);
  }
  for (const other of allWatches(machine, fingerprint(session.folder)).keys()) {
    if (other !== file) await endWatch(machine, other, looks).catch(() => {});
  }
  if (event.kind === "stop") {
    const watch = readWatch(file);
    if (!watch) return;
    const restsSince = Date.now();
    await settle(machine, watch, looks, true);
    return void writeWatch(file, { ...watch, restsSince });
  }
  // A failure is left for the journal, and must not cost the next turn its restore point.
  const [ending] = await Promise.allSettled([endWatch(machine, file, looks)]);
  const conditions = await conditionsOf(machine, looks, deadline);
  const at = Math.min(Date.now(), ...conditions.map(({ at }) => at));
  const restsSince = event.kind === "session-start" ? at : undefined;
  const watch = { id: newId(), at, projects, session: session.folder, restsSince };
  const aside = event.kind === "prompt" ? await worktreesAside(machine, looks) : [];
  const isWritten = writeWatch(file, { ...watch, conditions: [...conditions, ...aside] });
  if (ending.status === "rejected") throw ending.reason;
  if (!isWritten || conditions.length < looks.filter((look) => "now" in look).length) {
    throw new Error("a working tree could not be copied, so undo may not cover this turn");
  }
}
