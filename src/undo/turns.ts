// Each turn is watched from its prompt, and settled at each stop and at the next prompt.
import type { EventOf } from "../hosts/event.ts";
import { exists, readText, realPath } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname, join, resolve } from "../platform/paths.ts";
import { entriesOf, type Look, lookAt } from "../snapshots/mod.ts";
import type { TurnScope } from "../turn/mod.ts";
import { watchFile, watchFiles } from "./places.ts";
import { newId } from "./point.ts";
import {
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
const MAX_ASIDE = 8;
const ASIDE_TIME_MS = 2500;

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
  for (const other of watchFiles(machine, session)) {
    if (other !== file) await endWatch(machine, other, looks).catch(() => {});
  }
  const last = readWatch(file);
  if (event.kind === "stop") {
    if (!last) return;
    const restsSince = Date.now();
    await settle(machine, last, looks, true);
    return void writeWatch(file, { ...last, restsSince });
  }
  // A failure is left for the journal, and must not cost the next turn its restore point.
  const [ending] = await Promise.allSettled([endWatch(machine, file, looks)]);
  const conditions = await conditionsOf(machine, looks, deadline, last);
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

/** The repositories' other worktrees that hold uncommitted work, which a script could remove unseen. */
async function worktreesAside(machine: Machine, looks: readonly Look[]) {
  const deadline = Date.now() + ASIDE_TIME_MS;
  const linked = looks.flatMap((look) =>
    "store" in look ? entriesOf(join(dirname(look.store.userObjects), "worktrees")) : []
  ).sort((a, b) => b.time - a.time)
    .map(({ path }) => realPath(dirname(resolve(path, readText(`${path}/gitdir`)?.trim() ?? ""))));
  const roots = [...new Set(linked)]
    .filter((root) => exists(`${root}/.git`) && !looks.some((it) => it.root === root));
  const noting = roots.slice(0, MAX_ASIDE).map(async (root) =>
    await gitOutput(root, ["status", "--porcelain"], { timeoutMs: ASIDE_TIME_MS })
      ? conditionsOf(machine, [await lookAt(machine, root, deadline)], deadline)
      : []
  );
  return (await Promise.all(noting)).flat().map((condition) => ({ ...condition, isAside: true }));
}
