// What the gate remembers of a session's current turn.
import type { Host } from "../hosts/host.ts";
import { remove } from "../platform/files.ts";
import { asArray, asNumber, asObject, asString } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import type { Scope } from "../protection/scope.ts";
import { readState, type Session, writeState } from "../state/session.ts";
import type { Baseline } from "./baseline.ts";
import type { Span } from "./evidence.ts";

export interface TurnScope extends Scope {
  readonly host: Host;
  readonly session: Session;
}

export interface Turn {
  /** When the person spoke. */
  readonly began: number;
  /** From when changes are still to be answered for: `began`, or the last stop that went through. */
  readonly since: number;
  /** `closed` by a stop that went through, or `waiting` for subagents after one. */
  readonly phase: "open" | "waiting" | "closed";
  /** The last time that the agent is known to have been at work, tool calls aside. */
  readonly activeAt: number;
  readonly pauses: readonly Span[];
  /** Refused stops in a row. */
  readonly blocks: number;
  readonly hasBlocked: boolean;
  /** By root, HEAD when the turn began. */
  readonly heads: Readonly<Record<string, string | undefined>>;
  /** By root. */
  readonly baselines: Readonly<Record<string, Baseline>>;
}

export function newTurn(began: number): Turn {
  const counts = { blocks: 0, hasBlocked: false };
  return {
    began,
    since: began,
    activeAt: began,
    phase: "open",
    pauses: [],
    heads: {},
    baselines: {},
    ...counts,
  };
}

export function readTurn(session: Session): Turn | undefined {
  const stored = readState(session, "turn");
  const began = asNumber(stored?.began);
  if (!stored || began === undefined) return undefined;
  const { phase } = stored;
  return {
    began,
    since: asNumber(stored.since) ?? began,
    phase: phase === "waiting" || phase === "closed" ? phase : "open",
    activeAt: asNumber(stored.activeAt) ?? began,
    pauses: asArray(stored.pauses).map(asArray).map(([from, to]) => [Number(from), Number(to)]),
    blocks: asNumber(stored.blocks) ?? 0,
    hasBlocked: stored.hasBlocked === true,
    heads: readRecord(stored.heads, asObjectId),
    baselines: readRecord(stored.baselines, readBaseline),
  };
}

/** False when it could not be stored. The old state then goes, lest it be taken for this turn's. */
export function writeTurn(session: Session, turn: Turn): boolean {
  if (writeState(session, "turn", turn)) return true;
  remove(join(session.folder, "turn.json"));
  return false;
}

function readRecord<T>(value: unknown, read: (item: unknown) => T | undefined): Record<string, T> {
  return Object.fromEntries(
    Object.entries(asObject(value)).flatMap(([key, item]) => {
      const parsed = read(item);
      return parsed === undefined ? [] : [[key, parsed]];
    }),
  );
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
    since: asNumber(stored.since) ?? at,
    seen: {
      tree: seenTree,
      at,
      head: asObjectId(seen.head),
      reflogBytes: asNumber(seen.reflogBytes),
      stashes: asArray(seen.stashes).flatMap((id) => asObjectId(id) ?? []),
    },
    isEstimate: stored.isEstimate === true,
  };
}
