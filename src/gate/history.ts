// What arrived in the working tree from commits that the agent did not write.
import { readBytes, readText } from "../platform/files.ts";
import { join } from "../platform/paths.ts";
import { type Moment, reflogOf } from "./snapshot.ts";
import type { Store } from "./store.ts";
import { type Change, diffTrees, emptyTree } from "./trees.ts";
import { replayChanges } from "./replay.ts";

const MAX_OWN_COMMITS = 100;
/** The reflog's words for a commit of new work, as against a checkout, pull, merge or rebase. */
const AUTHORING = /^(commit( \((initial|amend)\))?|revert|am):/;

interface Move {
  /** Undefined for the first commit. */
  readonly from: string | undefined;
  readonly to: string;
  readonly at: number;
  readonly authored: boolean;
}

/** Undefined where git keeps no reflog that can be read as a file. */
function movesOfHead(store: Store, offset: number): Move[] | undefined {
  const bytes = readBytes(reflogOf(store));
  if (!bytes || bytes.length < offset) return undefined;
  return new TextDecoder().decode(bytes.subarray(offset)).split("\n").filter(Boolean).map((row) => {
    const [fields, message = ""] = row.split("\t");
    const words = fields.split(" ");
    const from = /^0+$/.test(words[0]) ? undefined : words[0];
    const at = Number(words.at(-2)) * 1000;
    return { from, to: words[1], at, authored: AUTHORING.test(message) };
  });
}

/** The commit that the work since `time` started from, for a tree that has no snapshot of then. */
export function headAt(store: Store, time: number): string | undefined {
  const moves = movesOfHead(store, 0) ?? [];
  let head = store.head;
  // The reflog counts in whole seconds.
  for (let move; (move = moves.pop())?.authored && move.at + 1000 > time;) head = move.from;
  return head;
}

function commitBeingMerged({ gitFolder }: Store): string | undefined {
  const text = readText(join(gitFolder, "MERGE_HEAD")) ?? readText(join(gitFolder, "SQUASH_MSG"));
  return text?.match(/^(?:commit )?([0-9a-f]{40,64})$/m)?.[1];
}

/** The changes that a checkout, pull, merge or rebase has brought since `start`. */
export async function arrivedSince(store: Store, start: Moment): Promise<Change[]> {
  const merging = commitBeingMerged(store);
  if (!store.head || (store.head === start.head && !merging)) return [];
  const moves = movesOfHead(store, start.reflogBytes ?? 0);
  if (!merging && moves?.length && moves.every(({ authored }) => authored)) return [];

  let tree = (await store.git(["rev-parse", `${store.head}^{tree}`])).trim();
  if (merging) {
    const fork = await store.git(["merge-base", store.head, merging]).catch(() => emptyTree(store));
    tree = await replayChanges(store, await diffTrees(store, fork.trim(), merging), tree);
  }
  for (const { id, parent } of await ownCommits(store, start, moves)) {
    const undoing = await diffTrees(store, id, parent ?? await emptyTree(store));
    tree = await replayChanges(store, undoing, tree);
  }
  return diffTrees(store, start.head ?? await emptyTree(store), tree);
}

interface Commit {
  readonly id: string;
  readonly parent: string | undefined;
  readonly committedAt: number;
  /** What a commit keeps through a rebase. */
  readonly identity: string;
}

/** The commits under HEAD that were written since `start`, newest first. */
async function ownCommits(
  store: Store,
  start: Moment,
  moves: readonly Move[] | undefined,
): Promise<Commit[]> {
  const range = ["--no-merges", "--topo-order", "HEAD", ...start.head ? [`^${start.head}`] : []];
  if (!moves?.length) {
    const commits = await log(store, ["--first-parent", `-${MAX_OWN_COMMITS}`, ...range]);
    return commits.filter(({ committedAt }) => committedAt > start.at);
  }
  const written = moves.filter(({ authored }) => authored).slice(-MAX_OWN_COMMITS);
  if (written.length === 0) return [];
  const [originals, commits] = await Promise.all([
    log(store, ["--no-walk", ...written.map(({ to }) => to)]),
    log(store, ["-5000", ...range]),
  ]);
  const identities = new Set(originals.map(({ identity }) => identity));
  return commits.filter(({ identity }) => identities.has(identity)).slice(0, MAX_OWN_COMMITS);
}

async function log(store: Store, args: readonly string[]): Promise<Commit[]> {
  const output = await store.git(["log", "--format=%H%x00%P%x00%ct%x00%at %ae %s", ...args, "--"]);
  return output.split("\n").filter(Boolean).map((row) => {
    const [id, parents, seconds, identity] = row.split("\0");
    const parent = parents.split(" ")[0] || undefined;
    return { id, parent, committedAt: Number(seconds) * 1000, identity };
  });
}
