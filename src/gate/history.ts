// What arrived in the working tree from commits that the agent did not write.
import { readBytes, readText, stat } from "../platform/files.ts";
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
  for (let move; (move = moves.pop())?.authored && writtenAt(store, move) > time;) head = move.from;
  return head;
}

/** The reflog counts in whole seconds, but a fresh commit's own file tells its exact time. */
function writtenAt({ userObjects }: Store, { to, at }: Pick<Move, "to" | "at">): number {
  const exact = stat(join(userObjects, to.slice(0, 2), to.slice(2)))?.mtime?.getTime() ?? at;
  return Math.min(exact, at + 1000);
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
  for (const { from, to } of await ownCommits(store, start, moves)) {
    const undoing = await diffTrees(store, to, from ?? await emptyTree(store));
    tree = await replayChanges(store, undoing, tree);
  }
  return diffTrees(store, start.head ?? await emptyTree(store), tree);
}

type Step = Pick<Move, "from" | "to">;

/** The commits written since `start` whose work is under HEAD, newest first. */
async function ownCommits(
  store: Store,
  start: Moment,
  moves: readonly Move[] | undefined,
): Promise<Step[]> {
  const range = ["--no-merges", "--topo-order", "HEAD", ...start.head ? [`^${start.head}`] : []];
  if (!moves?.length) {
    const commits = await log(store, ["--first-parent", `-${MAX_OWN_COMMITS}`, ...range]);
    return commits.filter((commit) => writtenAt(store, commit) > start.at);
  }
  const written = moves.filter(({ authored }) => authored).slice(-MAX_OWN_COMMITS).reverse();
  if (written.length === 0) return [];
  const [originals, present] = await Promise.all([
    log(store, ["--no-walk", ...written.map(({ to }) => to)]),
    log(store, ["-5000", ...range]),
  ]);
  const identities = new Set(present.map(({ identity }) => identity));
  const kept = new Set<string | undefined>(
    originals.filter(({ identity }) => identities.has(identity)).map(({ to }) => to),
  );
  // A commit that was amended is gone, but its work lives on in the one that took its place.
  return written.filter(({ from, to }) => kept.has(to) && kept.add(from));
}

/** `identity` is what a commit keeps through a rebase. */
async function log(store: Store, args: readonly string[]) {
  const output = await store.git(["log", "--format=%H%x00%P%x00%ct%x00%at %ae %s", ...args, "--"]);
  return output.split("\n").filter(Boolean).map((row) => {
    const [to, parents, seconds, identity] = row.split("\0");
    return { from: parents.split(" ")[0] || undefined, to, at: Number(seconds) * 1000, identity };
  });
}
