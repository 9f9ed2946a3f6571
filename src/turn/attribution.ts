// Whose the changes between two snapshots are, for a caller that would take them back. What is
// unclear counts as the agent's, so that only what is known to be someone else's stays.
import { linkInfo } from "../platform/files.ts";
import { type Change, diffSeries, type Store } from "../snapshots/mod.ts";
import type { Session } from "../state/session.ts";
import { startOf } from "./activity.ts";
import { editsOf, type FileEdit } from "./authorship.ts";
import { callsAround, mayHaveWrittenAt, type TimedCall } from "./evidence.ts";
import { ABSENT } from "./marks.ts";
import {
  type Sighting,
  sightingsOf,
  type TimedTree,
  treesOf,
  withStoredTrees,
} from "./sightings.ts";

/** The agent's edits of a file, oldest first. A text is undefined if absent, or not kept. */
export type Edits = readonly Readonly<Record<"from" | "to", string | undefined>>[];

/** As a snapshot's file reads. Its mark is decoded, and so differs with no edit in between. */
const isUtf16 = (seen: Sighting): boolean => seen.text()?.startsWith("\ufffd\ufffd") ?? false;

export class Attribution {
  readonly #calls: readonly TimedCall[];
  readonly #own: readonly TimedCall[];

  /** With `call`, the session's other calls count as someone else's. */
  constructor(session: Session, since: number, call?: string) {
    this.#calls = callsAround(session, since).map((it) => ({
      ...it,
      isOwn: it.isOwn && (call === undefined || it.id === call),
    }));
    this.#own = this.#calls.filter((it) => it.isOwn && (it.end ?? startOf(it)) >= since);
  }

  /** Undefined when the agent has made no call that can change files. */
  get latestAt(): number | undefined {
    const times = this.#own.map((call) => call.end ?? startOf(call));
    return times.length > 0 ? Math.max(...times) : undefined;
  }

  get ranCommands(): boolean {
    return this.#own.some(({ tool }) => tool === "command");
  }

  /** By root, the first snapshot that a command of the agent's took there. */
  firstSnapshots(): Map<string, TimedTree | undefined> {
    const roots = this.#own.flatMap(({ trees }) => [...trees.keys()]);
    return new Map([...new Set(roots)].map((root) => [root, treesOf(root, this.#own)[0]]));
  }

  /** By path, the last deletion of each file that the agent's commands deleted. */
  async deletions(store: Store): Promise<Map<string, Change>> {
    const pairs = this.#own.flatMap(({ trees }) => {
      const { before, after } = trees.get(store.root) ?? {};
      return before && after && before !== after ? [before, after] : [];
    });
    // The snapshots of a long turn may have been pruned.
    const series = await diffSeries(store, pairs, []).catch(() => []);
    const changes = series.filter((_, i) => i % 2 === 0).flat();
    return new Map(changes.filter(({ after }) => !after).map((it) => [it.path, it]));
  }

  /** Those of `paths` that someone else has changed, each with the agent's own edits of it. */
  async shared(
    store: Store,
    from: TimedTree,
    to: TimedTree,
    paths: readonly string[],
  ): Promise<Map<string, Edits>> {
    if (paths.length === 0) return new Map();
    const { root } = store;
    const calls = await withStoredTrees(store, this.#calls);
    const between = treesOf(root, calls).filter(({ at }) => at > from.at && at < to.at);
    // A mark follows links, so it only stands in where a call has no snapshots.
    const marking = calls.filter(({ trees }) => !trees.has(root));
    const sightings = await sightingsOf(store, paths, [from, ...between, to], marking);
    const inquiry = { root, calls };
    const textOf = (seen: Sighting) => seen.mark === ABSENT ? undefined : seen.text();
    return new Map(paths.flatMap((path) => {
      const real = `${root}/${path}`;
      const edits = editsOf(real, sightings.get(path)!.filter(({ at }) => at <= to.at), inquiry)
        .filter((edit) => edit.author !== "other" || isUtf16(edit.from) === isUtf16(edit.to));
      const own = edits.filter((edit, i) =>
        edit.author !== "other" && !(i === edits.length - 1 && this.#fellBetweenCalls(real, edit))
      );
      if (own.length === edits.length) return [];
      return [[path, own.map(({ from, to }) => ({ from: textOf(from), to: textOf(to) }))] as const];
    }));
  }

  /** For a file that no snapshot holds, of which only the time can tell. `path` is real. */
  mayHaveChanged(path: string): boolean {
    const time = linkInfo(path)?.mtime?.getTime();
    return this.#own.some((call) =>
      call.files.has(path) ||
      (call.tool === "command" && (time ? mayHaveWrittenAt(call, time) : call.reach !== "looks"))
    );
  }

  /** No snapshots enclose a build, but a file's time still tells whether one was running. */
  #fellBetweenCalls(path: string, { author, from, to }: FileEdit): boolean {
    const time = linkInfo(path)?.mtime?.getTime() ?? 0;
    return author === "unclear" && time >= from.at && time <= to.at &&
      !this.#calls.some((call) => call.isOwn && mayHaveWrittenAt(call, time));
  }
}
