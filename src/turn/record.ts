// What is stored of a session's current turn. Only `Turn` writes it.
import type { Host } from "../hosts/host.ts";
import { remove } from "../platform/files.ts";
import { asArray, asNumber, asObject, asString } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import type { Scope } from "../protection/scope.ts";
import type { Moment, Snapshot } from "../snapshots/mod.ts";
import { readState, type Session, writeState } from "../state/session.ts";

export interface TurnScope extends Scope {
  readonly host: Host;
  readonly session: Session;
}

export interface TurnRecord {
  /** When the person spoke. */
  readonly began: number;
  /** From when changes are still to be answered for: `began`, or the last stop that went through. */
  readonly since: number;
  /** `closed` by a stop that went through, or `waiting` for subagents after one. */
  readonly phase: "open" | "waiting" | "closed";
  /** The last time that the agent is known to have been at work, tool calls aside. */
  readonly activeAt: number;
  /** Refused stops in a row. */
  readonly blocks: number;
  readonly hasBlocked: boolean;
  /** By root, HEAD when the turn began. */
  readonly heads: Readonly<Record<string, string | undefined>>;
  /** By root. */
  readonly baselines: Readonly<Record<string, Baseline>>;
}

export interface Baseline {
  /** The working tree without the agent's work. */
  readonly tree: string;
  /** Also without the changes whose author is unclear. */
  readonly withoutUnclear: string;
  /** When the agent's work began. */
  readonly since: number;
  /** As in the snapshot of that time. */
  readonly tooLarge: Snapshot["tooLarge"];
  /** The last look at the working tree. Changes up to then are accounted for. */
  readonly seen: Moment;
  /** Pieced together from the last commit, for want of a snapshot. */
  readonly isEstimate: boolean;
}

export function momentOf({ tree, head, at, reflogBytes, stashes, indexStamp }: Moment): Moment {
  return { tree, head, at, reflogBytes, stashes, indexStamp };
}

export function baselineAt(now: Snapshot): Baseline {
  const { tree, at: since, tooLarge } = now;
  return { tree, withoutUnclear: tree, since, tooLarge, seen: momentOf(now), isEstimate: false };
}

export function newRecord(began: number): TurnRecord {
  const times = { began, since: began, activeAt: began };
  return { ...times, phase: "open", blocks: 0, hasBlocked: false, heads: {}, baselines: {} };
}

export function readRecord(session: Session): TurnRecord | undefined {
  const stored = readState(session, "turn");
  const began = asNumber(stored?.began);
  if (!stored || began === undefined) return undefined;
  const { phase } = stored;
  return {
    began,
    since: asNumber(stored.since) ?? began,
    phase: phase === "waiting" || phase === "closed" ? phase : "open",
    activeAt: asNumber(stored.activeAt) ?? began,
    blocks: asNumber(stored.blocks) ?? 0,
    hasBlocked: stored.hasBlocked === true,
    heads: readEach(stored.heads, asObjectId),
    baselines: readEach(stored.baselines, readBaseline),
  };
}

/** False when it could not be stored. The old state then goes, lest it be taken for this turn's. */
export function writeRecord(session: Session, turn: TurnRecord): boolean {
  if (writeState(session, "turn", turn)) return true;
  remove(join(session.folder, "turn.json"));
  return false;
}

function readEach<T>(value: unknown, read: (item: unknown) => T | undefined): Record<string, T> {
  const entries = Object.entries(asObject(value)).map(([key, item]) => [key, read(item)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

const asObjectId = (value: unknown): string | undefined =>
  asString(value)?.match(/^[0-9a-f]{40,64}$/)?.[0];

function readBaseline(value: unknown): Baseline | undefined {
  const stored = asObject(value);
  const seen = asObject(stored.seen);
  const [tree, seenTree, at] = [asObjectId(stored.tree), asObjectId(seen.tree), asNumber(seen.at)];
  if (!tree || !seenTree || at === undefined) return undefined;
  return {
    tree,
    withoutUnclear: asObjectId(stored.withoutUnclear) ?? tree,
    tooLarge: readEach(stored.tooLarge, asString),
    since: asNumber(stored.since) ?? at,
    seen: {
      tree: seenTree,
      at,
      head: asObjectId(seen.head),
      reflogBytes: asNumber(seen.reflogBytes),
      indexStamp: asString(seen.indexStamp),
      stashes: asArray(seen.stashes).flatMap((id) => asObjectId(id) ?? []),
    },
    isEstimate: stored.isEstimate === true,
  };
}
