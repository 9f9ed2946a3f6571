// A working tree at one time: its files, and where git's history stood.
import { stampAt } from "../platform/files.ts";
import { type Capture, capture } from "./capture.ts";
import { reflogOf, stashesOf } from "./commits.ts";
import type { Store } from "./store.ts";

const MAX_STASHES = 50;

/** What is remembered of a snapshot. */
export interface Moment {
  readonly tree: string;
  readonly head: string | undefined;
  readonly at: number;
  /** The length of HEAD's reflog, from which later moves of HEAD can be read. */
  readonly reflogBytes: number | undefined;
  readonly stashes: readonly string[];
  /** Of the user's index, which every git command that changes files writes. */
  readonly indexStamp: string | undefined;
}

export interface Snapshot extends Moment, Capture {}

export async function takeSnapshot(store: Store, deadline?: number): Promise<Snapshot> {
  const moment = { head: store.head, at: Date.now(), indexStamp: stampAt(store.userIndex) };
  const [files, reflog, stashes] = await Promise.all([
    capture(store, () => Promise.resolve(store), deadline),
    reflogOf(store, "HEAD"),
    stashesOf(store),
  ]);
  const newest = stashes.slice(-MAX_STASHES).map(({ id }) => id);
  return { ...moment, ...files, reflogBytes: reflog?.length, stashes: newest };
}
