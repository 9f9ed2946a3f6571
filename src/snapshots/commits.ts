// Commits and moves of HEAD, and when they were made.
import { exists, readBytes, stat } from "../platform/files.ts";
import { dirname, join } from "../platform/paths.ts";
import type { Store } from "./store.ts";

/** The reflog's words for a commit of new work, as against a checkout, pull, merge or rebase. */
const AUTHORING = /^(commit( \((initial|amend)\))?|revert|am):/;

export interface HeadMove {
  /** Undefined for the first commit. */
  readonly from: string | undefined;
  readonly to: string;
  readonly at: number;
  readonly message: string;
}

export const isAuthored = ({ message }: HeadMove): boolean => AUTHORING.test(message);

/** A reflog as git keeps it in a file, oldest first. Worktrees share the stash, and not HEAD. */
export async function reflogOf(
  store: Store,
  ref: "HEAD" | "refs/stash",
): Promise<Uint8Array | undefined> {
  const shared = dirname(store.userObjects);
  if (!exists(join(shared, "reftable"))) {
    return readBytes(join(ref === "HEAD" ? store.gitFolder : shared, "logs", ref));
  }
  const listing = ["log", "--walk-reflogs", "--date=unix", "--format=%H %gd %gs", ref, "--"];
  const output = await store.git.text(listing).catch(() => "");
  const rows = [...output.matchAll(/^(\w+) \S*\{(\d+)\} (.*)/gm)].reverse()
    .map(([, id, time, message], i, all) =>
      `${all[i - 1]?.[1] ?? 0} ${id} ${time} +0000\t${message}\n`
    );
  return new TextEncoder().encode(rows.join(""));
}

export interface Stash {
  readonly id: string;
  readonly message: string;
}

/** Oldest first. */
export async function stashesOf(store: Store): Promise<Stash[]> {
  const moves = movesIn(await reflogOf(store, "refs/stash"), 0) ?? [];
  return moves.map(({ to, message }) => ({ id: to, message }));
}

/** From `offset` in the reflog on. Undefined where git keeps none, or has shortened it. */
export const movesOfHead = async (store: Store, offset: number): Promise<HeadMove[] | undefined> =>
  movesIn(await reflogOf(store, "HEAD"), offset);

function movesIn(bytes: Uint8Array | undefined, offset: number): HeadMove[] | undefined {
  if (!bytes || bytes.length < offset) return undefined;
  return new TextDecoder().decode(bytes.subarray(offset)).split("\n").filter(Boolean).map((row) => {
    const [fields, message = ""] = row.split("\t");
    const words = fields.split(" ");
    const from = /^0+$/.test(words[0]) ? undefined : words[0];
    return { from, to: words[1], at: Number(words.at(-2)) * 1000, message };
  });
}

export type CommitSpan = Pick<HeadMove, "from" | "to">;

/** Undefined for a commit that has no file of its own. */
export const storedAt = ({ userObjects }: Store, { to }: CommitSpan): number | undefined =>
  stat(join(userObjects, to.slice(0, 2), to.slice(2)))?.mtime?.getTime();

/** Git counts in whole seconds, but a fresh commit's own file tells its exact time. */
export const writtenAt = (store: Store, commit: HeadMove | Commit): number =>
  Math.min(storedAt(store, commit) ?? commit.at, commit.at + 1000);

export interface Commit extends CommitSpan {
  readonly at: number;
  /** What a commit keeps through a rebase. */
  readonly identity: string;
}

export const commitsOf = (store: Store, ids: readonly string[]): Promise<Commit[]> =>
  ids.length > 0 ? log(store, ["--no-walk", "--ignore-missing", ...ids]) : Promise.resolve([]);

export async function log(store: Store, args: readonly string[]): Promise<Commit[]> {
  const format = "--format=%H%x00%P%x00%ct%x00%at %ae %s";
  return (await store.git.rows(["log", format, ...args, "--"])).map((row) => {
    const [to, parents, seconds, identity] = row.split("\0");
    return { from: parents.split(" ")[0] || undefined, to, at: Number(seconds) * 1000, identity };
  });
}
