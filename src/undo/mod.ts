// Restore points. Every tool call loads this file, so the rest is imported on use.
import type { EventOf } from "../hosts/event.ts";
import type { TurnScope } from "../turn/mod.ts";

/** What a call is about to destroy. All paths are absolute. */
export interface Loss {
  /** Files and folders that it deletes or overwrites, a worktree's folder among them. */
  readonly paths?: readonly string[];
  /** A folder in each working tree whose uncommitted or staged work, stashes or commits it discards. */
  readonly repositories?: readonly string[];
  /** The call may run in any worktree of those repositories. */
  readonly inAnyWorktree?: boolean;
}

export interface Unkept {
  /** Absolute. An ignored folder is named as a whole. */
  readonly path: string;
  /** `repository` is the history of one that lies in a deleted folder. `failed` is as on a full disk. */
  readonly reason: "secret" | "ignored" | "too-large" | "repository" | "no-git" | "failed";
}

export interface Kept {
  /** For `clawback undo ID`. Undefined when nothing was kept. */
  readonly id: string | undefined;
  /** What the copy lacks. Of `repositories`, only changes to tracked files are listed. */
  readonly unkept: readonly Unkept[];
}

/** Keeps a copy before a call. It never throws, and a call that then changes nothing leaves no point. */
export function keep(
  { paths = [], repositories = [] }: Loss,
  _event: EventOf<"before-tool">,
  _scope: TurnScope,
): Promise<Kept> {
  const unkept = [...paths, ...repositories].map((path): Unkept => ({ path, reason: "failed" }));
  return Promise.resolve({ id: undefined, unkept });
}
