// Takes the baseline as a turn begins, or carries it over from a turn that never ended.
import type { EventBase } from "../hosts/event.ts";
import { activityOf } from "../state/activity.ts";
import type { Session } from "../state/session.ts";
import { pruneVersions } from "../state/versions.ts";
import { advance, type Baseline, baselineAt } from "./baseline.ts";
import type { Span } from "./evidence.ts";
import { lookAtAll, rootsOf, usableCaches } from "../snapshots/roots.ts";
import { pruneStore } from "../snapshots/store.ts";
import { newTurn, type Turn, type TurnScope, writeTurn } from "./turn_state.ts";

const MAX_PAUSES = 50;
/** A host allows a prompt 30 s. */
const TIME_LIMIT_MS = 15_000;

/** `previous` is a turn that no stop has closed, whose edits the agent still answers for. */
export async function startTurn(
  event: EventBase,
  scope: TurnScope,
  previous?: Turn,
  phase: Turn["phase"] = "open",
): Promise<void> {
  const { machine, session } = scope;
  const fresh = { ...newTurn(Date.now()), phase };
  const turn = previous ? carriedOver(previous, fresh, session) : fresh;
  // Stored first: if the snapshot is cut short, no earlier turn's baseline may stand in for it.
  if (!writeTurn(session, turn)) return;

  const roots = [...rootsOf([event.cwd, event.startFolder]), ...Object.keys(turn.baselines)];
  // Loaded only now: most turns begin with nothing to carry over.
  const traces = previous && await (await import("./traces.ts")).findTraces(event, scope, turn);
  const baselines: Record<string, Baseline> = { ...turn.baselines };
  const heads: Record<string, string | undefined> = {};
  const all = await lookAtAll(usableCaches(machine), roots, fresh.began + TIME_LIMIT_MS);
  const looks = all.filter((look) => "now" in look);
  for (const { root, store, now } of looks) {
    heads[root] = now.head;
    const held = turn.baselines[root];
    if (!traces) baselines[root] = baselineAt(now);
    else if (held) {
      baselines[root] = await advance(store, held, now, traces.evidence).catch(() => held);
    }
  }
  writeTurn(session, { ...turn, heads, baselines });
  for (const { store } of looks) pruneStore(store);
  if (!previous) pruneVersions(session);
}

function carriedOver(previous: Turn, fresh: Turn, session: Session): Turn {
  const [lastCall] = activityOf(session);
  const pause: Span = [Math.max(previous.activeAt, lastCall?.at ?? 0), fresh.began];
  // Subagents that were at work all along leave no time that is the user's alone.
  const pauses = [...previous.pauses, ...previous.phase === "waiting" ? [] : [pause]];
  return {
    ...fresh,
    since: previous.since,
    baselines: previous.baselines,
    pauses: pauses.slice(-MAX_PAUSES),
  };
}
