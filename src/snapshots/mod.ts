// The private git store: snapshots of working trees, their differences, and merges between them.
export { changesFromCommit, cleanFiles } from "./checked_out.ts";
export * from "./commits.ts";
export { changedLines, distance, replay, type Rewrite, rewrittenLines } from "./line_edits.ts";
export { ignoredEarlier, isOfIgnoreRules } from "./ignored_earlier.ts";
export { makeGitFolder } from "./own_index.ts";
export { lookAtPlainFolder } from "./plain_folder.ts";
export { regeneratedSince } from "./regenerated.ts";
export { replayChanges } from "./replay.ts";
export { causeOf, type Look, lookAt, lookAtAll, rootsOf, treeNow, usableCaches } from "./roots.ts";
export { ignoreRules, isWorthCopying, MAX_FILE_BYTES, whyNeverKept } from "./selection.ts";
export { lookSince, stagedTree, workSince } from "./since.ts";
export type { Moment, Snapshot } from "./snapshot.ts";
export {
  entriesOf,
  type Git,
  gitWritingTo,
  joinNul,
  openStore,
  pruneStore,
  type Store,
  storeFolder,
  withDraft,
} from "./store.ts";
export * from "./trees.ts";
export * from "./work.ts";
