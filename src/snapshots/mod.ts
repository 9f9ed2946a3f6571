// The private git store: snapshots of working trees, their differences, and merges between them.
export { changesFromCommit, cleanFiles, committedVersions, unstagedAmong } from "./checked_out.ts";
export * from "./commits.ts";
export * from "./git.ts";
export * from "./ignored.ts";
export { changedLines, distance, replay, type Rewrite, rewrittenLines } from "./line_edits.ts";
export { makeGitFolder } from "./own_index.ts";
export { lookAtPlainFolder } from "./plain_folder.ts";
export { replayChanges } from "./replay.ts";
export * from "./roots.ts";
export { CLOCK_TICK_MS, isWorthCopying, MAX_FILE_BYTES, whyNeverKept } from "./selection.ts";
export { lookSince, stagedTree, workFrom } from "./since.ts";
export type { Moment, Snapshot } from "./snapshot.ts";
export * from "./store.ts";
export * from "./trees.ts";
export * from "./work.ts";
